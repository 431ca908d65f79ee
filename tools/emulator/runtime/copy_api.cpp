// Copies and fills, with the waits that each implies.
#include <cstring>

#include "runtime/context.hpp"
#include "runtime/modules.hpp"

using namespace emu;

namespace {

struct Rows {
  std::size_t width;
  std::size_t count = 1;
  std::size_t target_pitch = 0;
  std::size_t source_pitch = 0;
};

// One end of a copy. Pageable host memory has no region.
struct Side {
  Side(Memory& memory, const void* pointer, const Rows& rows, std::size_t pitch)
      : bytes(static_cast<std::byte*>(const_cast<void*>(pointer))) {
    const auto address = reinterpret_cast<Address>(pointer);
    region = memory.holding(address, (rows.count - 1) * pitch + rows.width);
    is_valid = region != nullptr || (pointer != nullptr && memory.near(address) == nullptr);
    if (region != nullptr) {
      offset = address - region->base;
      bytes = region->data + offset;
    }
  }

  bool is_on_device() const { return region != nullptr && !region->is_host_visible(); }

  std::byte* bytes;
  const Region* region = nullptr;
  std::uint64_t offset = 0;
  bool is_valid = false;
};

bool fits_direction(const Side& target, const Side& source, cudaMemcpyKind kind) {
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  return (!to_device || target.region != nullptr) && (!from_device || source.region != nullptr);
}

cudaError_t copy(void* to, const void* from, Rows rows, cudaMemcpyKind kind,
                 std::optional<cudaStream_t> stream) {
  return call([&](Context& context) {
    if (context.is_capturing(stream)) {
      return context.add_to_graph(
          [=](cudaStream_t later) { return copy(to, from, rows, kind, later); });
    }
    if (kind > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    if (rows.width == 0 || rows.count == 0) return cudaSuccess;
    const Side target(context.device.memory, to, rows, rows.target_pitch);
    const Side source(context.device.memory, from, rows, rows.source_pitch);
    if (!target.is_valid || !source.is_valid || !fits_direction(target, source, kind))
      return cudaErrorInvalidValue;
    cudaStream_t queue = stream.value_or(nullptr);
    const cudaError_t error =
        context.submit(queue, stream ? "an asynchronous copy" : "a copy", [&] {
          for (std::size_t row = 0; row < rows.count; ++row) {
            const std::size_t into = row * rows.target_pitch;
            const std::size_t out_of = row * rows.source_pitch;
            context.device.tell(&Observer::transfer,
                                Transfer{target.region, target.offset + into, source.region,
                                         source.offset + out_of, rows.width});
            std::memmove(target.bytes + into, source.bytes + out_of, rows.width);
          }
        });
    // Even an asynchronous copy returns only when pageable memory has its bytes.
    const bool waits =
        stream ? target.region == nullptr : !(target.is_on_device() && source.is_on_device());
    return error == cudaSuccess && waits ? context.wait_for(queue) : error;
  });
}

cudaError_t copy_rows(void* to, const void* from, Rows rows, cudaMemcpyKind kind,
                      std::optional<cudaStream_t> stream) {
  if (rows.width <= std::min(rows.target_pitch, rows.source_pitch))
    return copy(to, from, rows, kind, stream);
  return call([](Context& /*context*/) { return cudaErrorInvalidPitchValue; });
}

cudaError_t fill(void* to, int value, Rows rows, std::optional<cudaStream_t> stream) {
  return call([&](Context& context) {
    if (context.is_capturing(stream)) {
      return context.add_to_graph([=](cudaStream_t later) { return fill(to, value, rows, later); });
    }
    if (rows.width == 0 || rows.count == 0) return cudaSuccess;
    const Side target(context.device.memory, to, rows, rows.target_pitch);
    if (target.region == nullptr) return cudaErrorInvalidValue;
    cudaStream_t queue = stream.value_or(nullptr);
    const cudaError_t error = context.submit(queue, "a cudaMemset", [&] {
      for (std::size_t row = 0; row < rows.count; ++row) {
        const std::size_t into = row * rows.target_pitch;
        context.device.tell(&Observer::transfer,
                            Transfer{target.region, target.offset + into, nullptr, 0, rows.width});
        std::memset(target.bytes + into, value, rows.width);
      }
    });
    return error == cudaSuccess && !stream && target.region->is_host_visible()
               ? context.wait_for(queue)
               : error;
  });
}

cudaError_t locate_symbol(char*& address, const void* symbol, std::size_t offset) {
  const cudaError_t error = cudaGetSymbolAddress(reinterpret_cast<void**>(&address), symbol);
  if (error == cudaSuccess) address += offset;
  return error;
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t size, cudaMemcpyKind kind) {
  return copy(to, from, {size}, kind, std::nullopt);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy(to, from, {size}, kind, stream);
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  return copy_rows(to, from, {width, height, to_pitch, from_pitch}, kind, std::nullopt);
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_rows(to, from, {width, height, to_pitch, from_pitch}, kind, stream);
}

cudaError_t cudaMemset(void* to, int value, std::size_t size) {
  return fill(to, value, {size}, std::nullopt);
}

cudaError_t cudaMemsetAsync(void* to, int value, std::size_t size, cudaStream_t stream) {
  return fill(to, value, {size}, stream);
}

cudaError_t cudaMemset2D(void* to, std::size_t pitch, int value, std::size_t width,
                         std::size_t height) {
  return fill(to, value, {width, height, pitch}, std::nullopt);
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return call([&](Context& context) {
    const auto found = modules().variables.find(symbol);
    const Region* const region =
        found == modules().variables.end()
            ? nullptr
            : found->second.unit->load(context.device).variable(found->second.name);
    if (region == nullptr) return cudaErrorInvalidSymbol;
    *address = bit_cast<void*>(region->base);
    return cudaSuccess;
  });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t size,
                               std::size_t offset, cudaMemcpyKind kind) {
  char* to = nullptr;
  const cudaError_t error = locate_symbol(to, symbol, offset);
  return error != cudaSuccess ? error : cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t size,
                                    std::size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  char* to = nullptr;
  const cudaError_t error = locate_symbol(to, symbol, offset);
  return error != cudaSuccess ? error : cudaMemcpyAsync(to, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t size, std::size_t offset,
                                 cudaMemcpyKind kind) {
  char* from = nullptr;
  const cudaError_t error = locate_symbol(from, symbol, offset);
  return error != cudaSuccess ? error : cudaMemcpy(to, from, size, kind);
}
