#include <cstdio>

#include "errors.hpp"
#include "runtime/context.hpp"

using namespace emu;

namespace {

template <typename T, typename Value>
cudaError_t give(T* place, Value value, int device = 0) {
  return call([&](Context& /*context*/) {
    if (device != 0) return cudaErrorInvalidDevice;
    if (place == nullptr) return cudaErrorInvalidValue;
    *place = value;
    return cudaSuccess;
  });
}

cudaDeviceProp properties() {
  cudaDeviceProp all{};
  std::snprintf(all.name, sizeof all.name, "CUDA Clinic emulator");
  all.major = 9;
  all.totalGlobalMem = Memory::capacity;
  all.totalConstMem = 64 << 10;
  all.l2CacheSize = 50 << 20;
  all.memPitch = max_grid[0];
  all.memoryBusWidth = 5120;
  all.warpSize = warp_size;
  all.multiProcessorCount = multiprocessors;
  all.maxThreadsPerBlock = max_block_threads;
  all.maxThreadsPerMultiProcessor = max_multiprocessor_threads;
  all.maxBlocksPerMultiProcessor = 32;
  all.regsPerBlock = all.regsPerMultiprocessor = 64 << 10;
  all.sharedMemPerBlock = usual_shared_bytes;
  all.sharedMemPerBlockOptin = max_shared_bytes;
  all.reservedSharedMemPerBlock = 1 << 10;
  all.sharedMemPerMultiprocessor = max_shared_bytes + all.reservedSharedMemPerBlock;
  std::copy(max_block.begin(), max_block.end(), all.maxThreadsDim);
  std::copy(max_grid.begin(), max_grid.end(), all.maxGridSize);
  all.concurrentKernels = all.asyncEngineCount = all.canMapHostMemory = all.unifiedAddressing = 1;
  all.managedMemory = all.concurrentManagedAccess = 1;
  return all;
}

std::size_t attribute_of(cudaDeviceAttr attribute) {
  const cudaDeviceProp all = properties();
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor:
      return all.major;
    case cudaDevAttrComputeCapabilityMinor:
      return all.minor;
    case cudaDevAttrComputeMode:
      return cudaComputeModeDefault;
    case cudaDevAttrWarpSize:
      return all.warpSize;
    case cudaDevAttrMultiProcessorCount:
      return all.multiProcessorCount;
    case cudaDevAttrMaxThreadsPerBlock:
      return all.maxThreadsPerBlock;
    case cudaDevAttrMaxThreadsPerMultiProcessor:
      return all.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor:
      return all.maxBlocksPerMultiProcessor;
    case cudaDevAttrMaxRegistersPerBlock:
      return all.regsPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlock:
      return all.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin:
      return all.sharedMemPerBlockOptin;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor:
      return all.sharedMemPerMultiprocessor;
    case cudaDevAttrReservedSharedMemoryPerBlock:
      return all.reservedSharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory:
      return all.totalConstMem;
    case cudaDevAttrL2CacheSize:
      return all.l2CacheSize;
    case cudaDevAttrManagedMemory:
      return all.managedMemory;
    case cudaDevAttrConcurrentManagedAccess:
      return all.concurrentManagedAccess;
    case cudaDevAttrMaxBlockDimX:
      return max_block[0];
    case cudaDevAttrMaxBlockDimY:
      return max_block[1];
    case cudaDevAttrMaxBlockDimZ:
      return max_block[2];
    case cudaDevAttrMaxGridDimX:
      return max_grid[0];
    case cudaDevAttrMaxGridDimY:
      return max_grid[1];
    case cudaDevAttrMaxGridDimZ:
      return max_grid[2];
    default:
      stop_as_unsupported("the device attribute " + std::to_string(attribute));
  }
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) {
  return give(count, 1);
}

cudaError_t cudaGetDevice(int* device) {
  return give(device, 0);
}

cudaError_t cudaSetDevice(int device) {
  return give(&device, 0, device);
}

cudaError_t cudaDriverGetVersion(int* version) {
  return give(version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return give(version, CUDART_VERSION);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* all, int device) {
  return give(all, properties(), device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return give(value, static_cast<int>(attribute_of(attribute)), device);
}

cudaError_t cudaDeviceSynchronize() {
  return call([](Context& context) { return context.wait_for_all(); });
}

cudaError_t cudaDeviceReset() {
  return call([](Context& context) {
    context.wait_for_all();
    Memory& memory = context.device.memory;
    for (const auto& [base, region] : memory.regions()) {
      if (!region.is_freed && region.name.empty()) context.device.free(*memory.near(base));
    }
    context.device.heap_used = 0;
    return context.fault;
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, std::size_t value) {
  return call([&](Context& context) {
    if (limit == cudaLimitMallocHeapSize) {
      context.device.heap_limit = value;
    } else if (limit != cudaLimitStackSize && limit != cudaLimitPrintfFifoSize) {
      throw Unsupported("the device limit " + std::to_string(limit));
    }
    return cudaSuccess;
  });
}
