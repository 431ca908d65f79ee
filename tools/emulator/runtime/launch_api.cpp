// Launching kernels, and asking about them.
#include <cstring>
#include <utility>

#include "errors.hpp"
#include "exec/launch.hpp"
#include "runtime/context.hpp"
#include "runtime/modules.hpp"

using namespace emu;

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
};

// Those of <<<...>>>, whose arguments may launch kernels too.
thread_local std::vector<Configuration> configurations;
// Such a launch has no result that the program could read.
thread_local bool is_by_chevrons = false;

struct Kernel {
  Symbol& symbol;
  const Code& code;
  int static_shared_bytes;

  int max_threads() const {
    return code.function->max_threads == 0 ? max_block_threads
                                           : static_cast<int>(code.function->max_threads);
  }
  int max_dynamic_shared_bytes() const {
    return std::max(symbol.max_dynamic_shared_bytes, usual_shared_bytes - static_shared_bytes);
  }
  std::string name() const {
    const std::string whole = readable_name(symbol.name);
    const std::size_t first = whole.rfind("void ", 0) == 0 ? 5 : 0;
    return whole.substr(first, whole.find_first_of("(<", first + 1) - first);
  }
};

cudaError_t with_kernel(const void* function,
                        const std::function<cudaError_t(Context&, const Kernel&)>& body) {
  return call([&](Context& context) {
    const auto found = modules().kernels.find(function);
    if (found == modules().kernels.end()) return cudaErrorInvalidDeviceFunction;
    Program& program = found->second.unit->load(context.device);
    const Code* const code = program.code(found->second.name);
    if (code == nullptr) return cudaErrorInvalidDeviceFunction;
    return body(context, {found->second, *code,
                          static_cast<int>(program.static_shared_bytes(*code->function))});
  });
}

bool fits(const Extent& extent, const std::array<int, 3>& most) {
  const auto is_within = [](std::int64_t size, int limit) { return size >= 1 && size <= limit; };
  return is_within(extent.x, most[0]) && is_within(extent.y, most[1]) &&
         is_within(extent.z, most[2]);
}

std::string to_text(const Extent& extent) {
  return std::to_string(extent.x) + " x " + std::to_string(extent.y) + " x " +
         std::to_string(extent.z);
}

std::pair<cudaError_t, std::string> objection(const Kernel& kernel, const Shape& shape) {
  // CUDA 13 calls a bad shape an invalid argument.
  const cudaError_t bad_shape =
      CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
  if (!fits(shape.grid, max_grid))
    return {bad_shape, "a grid of " + to_text(shape.grid) + " blocks"};
  const std::string block = "blocks of " + to_text(shape.block) + " threads";
  if (!fits(shape.block, max_block) || shape.block.volume() > max_block_threads)
    return {bad_shape, block};
  if (shape.block.volume() > static_cast<unsigned>(kernel.max_threads()))
    return {cudaErrorInvalidValue, block};
  if (shape.dynamic_shared_bytes > static_cast<unsigned>(kernel.max_dynamic_shared_bytes())) {
    return {cudaErrorInvalidValue,
            std::to_string(shape.dynamic_shared_bytes) + " bytes of shared memory"};
  }
  return {cudaSuccess, ""};
}

std::vector<std::byte> pack(const Code& kernel, void** arguments) {
  std::vector<std::byte> bytes;
  for (const StackSlot& slot : kernel.signature.arguments) {
    bytes.resize(slot.offset + slot.size);
    std::memcpy(bytes.data() + slot.offset, *arguments++, slot.size);
  }
  return bytes;
}

}  // namespace

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes, cudaStream_t stream) {
  const bool is_result_lost = std::exchange(is_by_chevrons, false);
  return with_kernel(function, [&](Context& context, const Kernel& kernel) {
    const Shape shape{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes};
    if (const auto [error, what] = objection(kernel, shape); error != cudaSuccess) {
      if (is_result_lost)
        context.device.tell(&Observer::launch_refused,
                            kernel.name() + " cannot be launched with " + what, host_calls());
      return error;
    }
    const auto launch = [&context, kernel, shape,
                         bytes = pack(kernel.code, arguments)](cudaStream_t queue) {
      return context.submit(queue, "the kernel " + kernel.name(),
                            [&] { Launch(context.device, kernel.code, shape, bytes).run(); });
    };
    return context.is_capturing(stream) ? context.add_to_graph(launch) : launch(stream);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* function,
                                void** arguments) {
  for (unsigned i = 0; i < launch->numAttrs; ++i) {
    // This one only allows a kernel to begin early.
    if (launch->attrs[i].id != cudaLaunchAttributeProgrammaticStreamSerialization) {
      stop_as_unsupported("the launch attribute " + std::to_string(launch->attrs[i].id));
    }
  }
  return cudaLaunchKernel(function, launch->gridDim, launch->blockDim, arguments,
                          launch->dynamicSmemBytes, launch->stream);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return with_kernel(function, [&](Context& /*context*/, const Kernel& kernel) {
    *attributes = {};
    attributes->sharedSizeBytes = kernel.static_shared_bytes;
    attributes->maxThreadsPerBlock = kernel.max_threads();
    attributes->maxDynamicSharedSizeBytes = kernel.max_dynamic_shared_bytes();
    attributes->ptxVersion = attributes->binaryVersion = kernel.code.program->module().target;
    return cudaSuccess;
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return with_kernel(function, [&](Context& /*context*/, const Kernel& kernel) {
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) return cudaSuccess;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
      throw Unsupported("the kernel attribute " + std::to_string(attribute));
    if (value < 0 || value > max_shared_bytes - kernel.static_shared_bytes)
      return cudaErrorInvalidValue;
    kernel.symbol.max_dynamic_shared_bytes = value;
    return cudaSuccess;
  });
}

// By threads and shared memory alone: PTX does not say how many registers a kernel gets.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, const void* function, int threads, std::size_t shared_bytes, unsigned /*flags*/) {
  return with_kernel(function, [&](Context& /*context*/, const Kernel& kernel) {
    if (threads <= 0) return cudaErrorInvalidValue;
    const std::size_t by_memory =
        max_shared_bytes / (shared_bytes + kernel.static_shared_bytes + 1);
    *blocks = std::min({32, max_multiprocessor_threads / threads, static_cast<int>(by_memory)});
    return cudaSuccess;
  });
}

// NOLINTBEGIN(bugprone-reserved-identifier): the names are the toolkit's.
extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes,
                                     cudaStream_t stream) {
  configurations.push_back({grid, block, shared_bytes, stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes,
                                       cudaStream_t* stream) {
  if (configurations.empty()) return last_error() = cudaErrorInvalidConfiguration;
  const Configuration last = configurations.back();
  configurations.pop_back();
  std::tie(*grid, *block, *shared_bytes, *stream) =
      std::tie(last.grid, last.block, last.shared_bytes, last.stream);
  is_by_chevrons = true;
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void** kernel, const void* function) {
  *kernel = function;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                               std::size_t shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}
}
// NOLINTEND(bugprone-reserved-identifier)
