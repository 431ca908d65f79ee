// Streams and events.
#include <map>

#include "runtime/context.hpp"

using namespace emu;

namespace {

struct Event {
  bool has_timing = true;
  // Counts the records of all events, from 1.
  std::uint64_t record = 0;
  Clock clock;
};

struct Events {
  std::map<cudaEvent_t, Event> live;
  Address created = 0;
  std::uint64_t records = 0;
};

Events& events() {
  static auto* const all = new Events;
  return *all;
}

cudaError_t with_event(cudaEvent_t handle,
                       const std::function<cudaError_t(Context&, Event&)>& body) {
  return call([&](Context& context) {
    const auto found = events().live.find(handle);
    return found == events().live.end() ? cudaErrorInvalidResourceHandle
                                        : body(context, found->second);
  });
}

cudaError_t with_stream(cudaStream_t handle,
                        const std::function<cudaError_t(Context&, std::uint32_t)>& body) {
  return call([&](Context& context) {
    const auto number = context.find(handle);
    return number ? body(context, *number) : cudaErrorInvalidResourceHandle;
  });
}

// Work is not ready when it is first asked after, and is ready the next time: a program that takes
// the first answer for granted goes wrong, and one that polls gets on.
cudaError_t query(Context& context, const Clock& clock) {
  static auto* const asked = new Clock;
  join(*asked, context.streams.host);
  if (covers(*asked, clock)) return context.wait_for(clock);
  join(*asked, clock);
  return cudaErrorNotReady;
}

}  // namespace

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return call([&](Context& context) {
    *stream = bit_cast<cudaStream_t>(
        Address{context.streams.create((flags & cudaStreamNonBlocking) == 0)} + 1);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_stream(stream, [](Context& context, std::uint32_t number) {
    if (number <= Streams::per_thread) return cudaErrorInvalidResourceHandle;
    context.streams.destroy(number);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return call([&](Context& context) { return context.wait_for(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return with_stream(stream, [](Context& context, std::uint32_t number) {
    return query(context, context.streams.tail(number));
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return with_event(event, [&](Context& context, const Event& found) {
    const auto number = context.find(stream);
    if (!number) return cudaErrorInvalidResourceHandle;
    context.streams.make_wait(*number, found.clock);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return call([&](Context& /*context*/) {
    *event = bit_cast<cudaEvent_t>(++events().created);
    events().live[*event].has_timing = (flags & cudaEventDisableTiming) == 0;
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_event(event, [&](Context& /*context*/, Event& /*found*/) {
    events().live.erase(event);
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return with_event(event, [&](Context& context, Event& found) {
    const auto number = context.find(stream);
    if (!number) return cudaErrorInvalidResourceHandle;
    found.clock = context.streams.tail(*number);
    context.streams.make_wait(*number, found.clock);
    found.record = ++events().records;
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_event(
      event, [](Context& context, const Event& found) { return context.wait_for(found.clock); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return with_event(
      event, [](Context& context, const Event& found) { return query(context, found.clock); });
}

// There is no time here. Each record is a millisecond after the last, so that programs can divide.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return with_event(start, [&](Context& context, const Event& first) {
    const auto found = events().live.find(end);
    if (found == events().live.end()) return cudaErrorInvalidResourceHandle;
    const Event& second = found->second;
    if (!first.has_timing || !second.has_timing || first.record == 0 || second.record == 0)
      return cudaErrorInvalidResourceHandle;
    if (!covers(context.streams.host, first.clock) || !covers(context.streams.host, second.clock))
      return cudaErrorNotReady;
    *milliseconds = static_cast<float>(second.record) - static_cast<float>(first.record);
    return cudaSuccess;
  });
}
