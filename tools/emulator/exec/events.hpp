// What checks can watch. The interpreter reports what happens, and has no opinion of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "exec/op.hpp"
#include "memory/memory.hpp"

namespace emu {

class Block;
class Launch;
struct Device;

enum class AccessKind : std::uint8_t { read, write, update };

// Some lanes of one instruction, all inside one region. It is reported before it takes effect.
struct Access {
  const Warp& warp;
  const Op& op;
  AccessKind kind;
  const Region& region;
  Mask lanes;
  const Lanes<Address>& addresses;
  unsigned size;
  // Whether these are the first lanes of the instruction to be reported.
  bool is_first;
};

// One lane's access that was not made.
struct BadAccess {
  enum class Problem : std::uint8_t { outside, freed, misaligned, read_only };

  const Warp& warp;
  const Op& op;
  AccessKind kind;
  unsigned lane;
  Address address;
  unsigned size;
  Problem problem;
  // The region that it was probably meant for, if any is near.
  const Region* region;
};

// Threads that wait at one instruction.
struct Waiters {
  const Warp* warp;
  const Op* op;
  Mask lanes;
  bool is_at_barrier;
};

// A copy or a fill by the runtime. A side in pageable host memory has no region.
struct Transfer {
  const Region* target;
  std::uint64_t target_offset;
  const Region* source;
  std::uint64_t source_offset;
  std::uint64_t size;
};

// For each stream, how much of its work is known to be done.
using Clock = std::vector<std::uint32_t>;

// Return addresses in the program, from the innermost call outwards.
using HostCalls = std::vector<void*>;

// A launch, a copy or a fill.
struct Work {
  std::string name;
  HostCalls calls;
  std::uint32_t stream = 0;
  // It includes the work itself.
  Clock clock;
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void work_begins(const Work& /*work*/) {}
  virtual void transfer(const Transfer& /*transfer*/) {}
  virtual void host_allocates(const Region& /*region*/, const HostCalls& /*calls*/) {}
  virtual void region_freed(const Region& /*region*/) {}
  // The host knows that all this work is done.
  virtual void host_has_waited(const Clock& /*clock*/) {}
  // Only where the memory is not the host's, or work that it has not waited for has used the page.
  virtual void host_touches(const Region& /*region*/, Address /*address*/, AccessKind /*kind*/,
                            const HostCalls& /*calls*/) {}
  virtual void launch_refused(const std::string& /*why*/, const HostCalls& /*calls*/) {}
  virtual void last_error_read() {}
  virtual void program_ends(const Device& /*device*/, bool /*has_failed*/) {}

  virtual void launch_begins(const Launch& /*launch*/) {}
  virtual void block_begins(const Block& /*block*/) {}
  virtual void access(const Access& /*access*/) {}
  virtual void bad_access(const BadAccess& /*access*/) {}
  virtual void fence(const Warp& /*warp*/, const Op& /*op*/, Mask /*lanes*/) {}
  virtual void warp_synchronized(const Warp& /*warp*/, Mask /*lanes*/) {}
  virtual void not_in_own_mask(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/,
                               Mask /*mask*/) {}
  virtual void barrier_opens(const Block& /*block*/, const std::vector<Waiters>& /*waiters*/) {}
  // Every thread of the block waits, and none can go on.
  virtual void block_stuck(const Block& /*block*/, const std::vector<Waiters>& /*waiters*/) {}
  virtual void out_of_budget(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/) {}
  virtual void stack_overflows(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/) {}
};

// All that launches share.
struct Device {
  Memory memory;
  std::vector<Observer*> observers;
  // What printf has written, and the host has not yet flushed.
  std::string printed;
  std::string failed_assertions;
  std::uint64_t heap_limit = 8 << 20;
  std::uint64_t heap_used = 0;
  // For one launch, in instructions of a warp.
  std::uint64_t budget = 500'000'000;

  template <typename... Parameters, typename... Arguments>
  void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) {
    for (Observer* observer : observers) (observer->*event)(arguments...);
  }

  void free(Region& region) {
    tell(&Observer::region_freed, region);
    memory.release(region);
  }
};

}  // namespace emu
