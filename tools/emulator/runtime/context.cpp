#include "runtime/context.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "checks/checks.hpp"
#include "errors.hpp"

namespace emu {
namespace {

std::recursive_mutex one_call;
// Never destroyed: the program's own destructors may still call the runtime.
Context* the_context = nullptr;
int exit_status = 0;

cudaError_t error_of(KernelFault fault) {
  switch (fault) {
    case KernelFault::illegal_address:
      return cudaErrorIllegalAddress;
    case KernelFault::misaligned_address:
      return cudaErrorMisalignedAddress;
    case KernelFault::assertion:
      return cudaErrorAssert;
    case KernelFault::timeout:
      return cudaErrorLaunchTimeout;
    default:
      return cudaErrorLaunchFailure;
  }
}

void flush(std::string& text, std::FILE* stream) {
  std::fwrite(text.data(), 1, text.size(), stream);
  text.clear();
}

// After the destructors of the program's globals, which may free memory.
__attribute__((destructor)) void end_program() {
  if (the_context == nullptr) return;
  Device& device = the_context->device;
  the_context->guard.lower();
  // A failed assert has no finding to tell of it, even if the program never waits.
  flush(device.failed_assertions, stderr);
  device.tell(&Observer::program_ends, device,
              exit_status != 0 || the_context->fault != cudaSuccess);
}

}  // namespace

Context::Context() : checks(all_checks(log)) {
  device.observers.push_back(&guard);
  for (const auto& check : checks) device.observers.push_back(check.get());
  if (const char* budget = std::getenv("CLINIC_EMULATOR_BUDGET"))
    device.budget = std::strtoull(budget, nullptr, 10);
  on_exit([](int status, void* /*argument*/) { exit_status = status; }, nullptr);
}

// A handle is the stream's number plus one, which fits cudaStreamLegacy and cudaStreamPerThread.
std::optional<std::uint32_t> Context::find(cudaStream_t stream) const {
  refuse_during_capture();
  const Address number =
      stream == nullptr ? Streams::legacy : reinterpret_cast<Address>(stream) - 1;
  return streams.exists(number) ? std::optional<std::uint32_t>(number) : std::nullopt;
}

cudaError_t Context::submit(cudaStream_t stream, std::string name,
                            const std::function<void()>& work) {
  const auto number = find(stream);
  if (!number) return cudaErrorInvalidResourceHandle;
  if (fault != cudaSuccess) return cudaSuccess;
  device.tell(&Observer::work_begins,
              Work{std::move(name), host_calls(), *number, streams.advance(*number)});
  try {
    work();
  } catch (KernelFault thrown) {
    fault = error_of(thrown);
  }
  return cudaSuccess;
}

cudaError_t Context::add_to_graph(Graph::value_type node) {
  capture->graph.push_back(std::move(node));
  return cudaSuccess;
}

void Context::refuse_during_capture() const {
  if (capture)
    throw Unsupported("anything but one stream's launches, copies and fills during a capture");
}

cudaError_t Context::wait_for(const Clock& clock) {
  refuse_during_capture();
  join(streams.host, clock);
  device.tell(&Observer::host_has_waited, streams.host);
  flush(device.printed, stdout);
  flush(device.failed_assertions, stderr);
  is_fault_known = fault != cudaSuccess;
  return fault;
}

cudaError_t Context::wait_for(cudaStream_t stream) {
  const auto number = find(stream);
  return number ? wait_for(streams.tail(*number)) : cudaErrorInvalidResourceHandle;
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t call(const std::function<cudaError_t(Context&)>& body) {
  const std::lock_guard lock(one_call);
  if (the_context == nullptr) the_context = new Context;
  Context& context = *the_context;
  cudaError_t error = context.fault;
  context.guard.lower();
  try {
    if (!context.is_fault_known) error = body(context);
  } catch (const std::bad_alloc&) {
    stop_as_unsupported("a program that needs more memory than this machine has");
  } catch (const std::runtime_error& problem) {
    stop_as_unsupported(problem.what());
  }
  context.guard.raise();
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error() = error;
  return error;
}

}  // namespace emu
