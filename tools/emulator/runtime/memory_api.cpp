// Allocating and freeing.
#include "runtime/context.hpp"

using namespace emu;

namespace {

constexpr std::size_t pitch_alignment = 512;

cudaError_t allocate(void** pointer, std::size_t size, Origin origin) {
  return call([&](Context& context) {
    context.refuse_during_capture();
    if (pointer == nullptr) return cudaErrorInvalidValue;
    *pointer = nullptr;
    if (size == 0) return cudaSuccess;
    // No GPU has a terabyte. Short of that, the shortage is the emulator's and not the program's.
    if (size >> 40 != 0) return cudaErrorMemoryAllocation;
    const Region* const region = context.device.memory.allocate(size, origin);
    if (region == nullptr) stop_as_unsupported("more than 4 GB of device memory");
    context.device.tell(&Observer::host_allocates, *region, host_calls());
    *pointer = bit_cast<void*>(region->base);
    return cudaSuccess;
  });
}

cudaError_t release(Context& context, void* pointer, bool is_pinned) {
  context.refuse_during_capture();
  if (pointer == nullptr) return cudaSuccess;
  const auto address = reinterpret_cast<Address>(pointer);
  Region* const region = context.device.memory.holding(address, 1);
  const bool is_allocation = region != nullptr && region->base == address && region->name.empty() &&
                             region->origin != Origin::heap;
  if (!is_allocation || (region->origin == Origin::pinned) != is_pinned)
    return cudaErrorInvalidValue;
  context.device.free(*region);
  return cudaSuccess;
}

cudaError_t wait_and_release(void* pointer, bool is_pinned) {
  return call([&](Context& context) {
    const cudaError_t error = pointer == nullptr ? cudaSuccess : context.wait_for_all();
    return error != cudaSuccess ? error : release(context, pointer, is_pinned);
  });
}

// Where managed memory lies changes no result.
cudaError_t take_hint(const void* pointer, std::size_t size) {
  return call([&](Context& context) {
    const Region* const region =
        context.device.memory.holding(reinterpret_cast<Address>(pointer), size);
    return region != nullptr && region->origin == Origin::managed ? cudaSuccess
                                                                  : cudaErrorInvalidValue;
  });
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, std::size_t size) {
  return allocate(pointer, size, Origin::device);
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t size, cudaStream_t /*stream*/) {
  return cudaMalloc(pointer, size);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t size, unsigned /*flags*/) {
  return allocate(pointer, size, Origin::managed);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t size) {
  return allocate(pointer, size, Origin::pinned);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t size, unsigned /*flags*/) {
  return cudaMallocHost(pointer, size);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  *pitch = (width + pitch_alignment - 1) / pitch_alignment * pitch_alignment;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaFree(void* pointer) {
  return wait_and_release(pointer, false);
}

cudaError_t cudaFreeHost(void* pointer) {
  return wait_and_release(pointer, true);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) {
  return call([&](Context& context) { return release(context, pointer, false); });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned /*flags*/) {
  return call([&](Context& context) {
    const Region* const region = context.device.memory.holding(reinterpret_cast<Address>(host), 1);
    if (region == nullptr || region->origin != Origin::pinned) return cudaErrorInvalidValue;
    *device = host;
    return cudaSuccess;
  });
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  return call([&](Context& context) {
    *total = Memory::capacity;
    *free = *total - context.device.memory.used();
    return cudaSuccess;
  });
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t size, cudaMemLocation /*place*/,
                                 unsigned /*flags*/, cudaStream_t /*stream*/) {
  return take_hint(pointer, size);
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t size, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation /*place*/) {
  return take_hint(pointer, size);
}
#else
cudaError_t cudaMemPrefetchAsync(const void* pointer, std::size_t size, int /*device*/,
                                 cudaStream_t /*stream*/) {
  return take_hint(pointer, size);
}

cudaError_t cudaMemAdvise(const void* pointer, std::size_t size, cudaMemoryAdvise /*advice*/,
                          int /*device*/) {
  return take_hint(pointer, size);
}
#endif
