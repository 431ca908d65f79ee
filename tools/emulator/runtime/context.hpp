// The state behind the runtime's functions.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "runtime/host_guard.hpp"
#include "runtime/log.hpp"
#include "runtime/streams.hpp"

namespace emu {

// An H100's.
inline constexpr int multiprocessors = 132;
inline constexpr int max_block_threads = 1024;
inline constexpr int max_multiprocessor_threads = 2048;
inline constexpr int usual_shared_bytes = 48 << 10;
inline constexpr int max_shared_bytes = 227 << 10;
inline constexpr std::array<int, 3> max_block{1024, 1024, 64};
inline constexpr std::array<int, 3> max_grid{0x7fff'ffff, 65535, 65535};

// Each node submits its work to the stream that it is given.
using Graph = std::vector<std::function<cudaError_t(cudaStream_t)>>;

struct Capture {
  cudaStream_t stream;
  Graph graph;
};

struct Context {
  Context();

  std::optional<std::uint32_t> find(cudaStream_t stream) const;
  bool is_capturing(std::optional<cudaStream_t> stream) const {
    return capture && capture->stream == stream;
  }
  // Runs it now, as the stream's next piece of work. A fault in it shows at the next wait.
  cudaError_t submit(cudaStream_t stream, std::string name, const std::function<void()>& work);
  cudaError_t add_to_graph(Graph::value_type node);
  void refuse_during_capture() const;
  cudaError_t wait_for(const Clock& clock);
  cudaError_t wait_for(cudaStream_t stream);
  cudaError_t wait_for_all() { return wait_for(streams.everything()); }

  Device device;
  Streams streams;
  std::optional<Capture> capture;
  Log log;
  HostGuard guard{device};
  std::vector<std::unique_ptr<Observer>> checks;
  // A kernel's fault, and whether a wait has brought it out. Every later call then fails with it.
  cudaError_t fault = cudaSuccess;
  bool is_fault_known = false;
};

// What every function of the runtime goes through.
cudaError_t call(const std::function<cudaError_t(Context&)>& body);
cudaError_t& last_error();

}  // namespace emu
