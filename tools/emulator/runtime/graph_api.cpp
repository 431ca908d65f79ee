// Graphs that are captured from one stream. Such a graph is the list of the calls that made it.
#include "errors.hpp"
#include "runtime/context.hpp"

using namespace emu;

namespace {

std::map<const void*, Graph>& graphs() {
  static auto* const all = new std::map<const void*, Graph>;
  return *all;
}

template <typename Handle>
Handle keep(const Graph& graph) {
  static Address made = 0;
  const auto handle = bit_cast<Handle>(++made << 1 | Address{std::is_same_v<Handle, cudaGraph_t>});
  graphs()[handle] = graph;
  return handle;
}

cudaError_t with_graph(const void* handle, const std::function<cudaError_t(const Graph&)>& body) {
  return call([&](Context& /*context*/) {
    const auto found = graphs().find(handle);
    return found == graphs().end() ? cudaErrorInvalidValue : body(found->second);
  });
}

cudaError_t destroy(const void* handle) {
  return with_graph(handle, [&](const Graph& /*graph*/) {
    graphs().erase(handle);
    return cudaSuccess;
  });
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode /*mode*/) {
  return call([&](Context& context) {
    const auto number = context.find(stream);
    if (!number) return cudaErrorInvalidResourceHandle;
    if (number == Streams::legacy) return cudaErrorStreamCaptureUnsupported;
    context.capture = {stream, {}};
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return call([&](Context& context) {
    if (!context.is_capturing(stream)) throw Unsupported("the end of a capture that has not begun");
    *graph = keep<cudaGraph_t>(context.capture->graph);
    context.capture.reset();
    return cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                 unsigned long long flags) {
  return with_graph(graph, [&](const Graph& found) {
    if (flags != 0) throw Unsupported("flags for a graph");
    *runnable = keep<cudaGraphExec_t>(found);
    return cudaSuccess;
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(runnable, graph, flags);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
  return with_graph(runnable, [&](const Graph& graph) {
    for (const auto& node : graph) {
      if (const cudaError_t error = node(stream); error != cudaSuccess) return error;
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return destroy(graph);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
  return destroy(runnable);
}
