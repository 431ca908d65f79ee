// The order of streams, events and the host. Work runs at once, but nobody knows it until they
// wait.
#pragma once

#include <algorithm>
#include <vector>

#include "exec/events.hpp"

namespace emu {

inline void join(Clock& clock, const Clock& other) {
  clock.resize(std::max(clock.size(), other.size()));
  for (std::size_t i = 0; i < other.size(); ++i) clock[i] = std::max(clock[i], other[i]);
}

inline bool covers(const Clock& clock, const Clock& other) {
  for (std::size_t i = 0; i < other.size(); ++i) {
    if (other[i] > (i < clock.size() ? clock[i] : 0)) return false;
  }
  return true;
}

class Streams {
 public:
  static constexpr std::uint32_t legacy = 0;
  static constexpr std::uint32_t per_thread = 1;

  std::uint32_t create(bool is_blocking) {
    streams_.push_back({{}, is_blocking});
    return streams_.size() - 1;
  }
  void destroy(std::uint32_t stream) { streams_[stream].is_destroyed = true; }
  bool exists(std::uint64_t stream) const {
    return stream < streams_.size() && !streams_[stream].is_destroyed;
  }

  // Adds one piece of work to the stream, and returns all that is done when it is.
  const Clock& advance(std::uint32_t stream) {
    Clock& clock = streams_[stream].clock = tail(stream);
    clock.resize(std::max<std::size_t>(clock.size(), stream + 1));
    ++clock[stream];
    return clock;
  }

  // All that new work in the stream would wait for.
  Clock tail(std::uint32_t stream) const {
    Clock clock = streams_[stream].clock;
    join(clock, host);
    if (streams_[stream].is_blocking) join(clock, streams_[legacy].clock);
    for (const Stream& other : streams_) {
      if (stream == legacy && other.is_blocking) join(clock, other.clock);
    }
    return clock;
  }

  void make_wait(std::uint32_t stream, const Clock& clock) { join(streams_[stream].clock, clock); }

  Clock everything() const {
    Clock clock;
    for (const Stream& stream : streams_) join(clock, stream.clock);
    return clock;
  }

  // What the host has waited for.
  Clock host;

 private:
  struct Stream {
    Clock clock;
    bool is_blocking = true;
    bool is_destroyed = false;
  };

  std::vector<Stream> streams_{2};
};

}  // namespace emu
