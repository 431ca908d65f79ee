// What checks can watch. The interpreter reports what happens, and has no opinion of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "exec/clock.hpp"
#include "exec/op.hpp"
#include "memory/memory.hpp"

namespace emu {

class Block;
class Cluster;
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
  // The block that has this shared memory, if it is another of the cluster.
  const Block* owner = nullptr;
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

// A copy or a fill by the runtime, or a library's read or write. It is reported once it is made.
// A side that is absent, or in pageable host memory, has no region.
struct Transfer {
  enum class Kind : std::uint8_t { copy, fill, library };

  const Region* target;
  std::uint64_t target_offset;
  const Region* source;
  std::uint64_t source_offset;
  std::uint64_t size;
  Kind kind = Kind::fill;
  std::byte* target_bytes = nullptr;
};

// Return addresses in the program, from the innermost call outwards.
using HostCalls = std::vector<void*>;

// A launch, a copy, a fill or a library's call.
struct Work {
  std::string name;
  HostCalls calls;
  std::uint32_t stream = 0;
  // It includes the work itself.
  Clock clock;
  // In the order in which the host submitted them.
  std::uint64_t number = 0;
  // Between the host and the device.
  std::uint64_t copied_bytes = 0;

  bool is_done_by(const Clock& other) const {
    return stream < other.size() && clock[stream] <= other[stream];
  }
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void work_submitted(const Work& /*work*/) {}
  // Work is awaited if the host will go on only when it is done.
  virtual void work_begins(const Work& /*work*/, bool /*is_awaited*/) {}
  virtual void transfer(const Transfer& /*transfer*/) {}
  virtual void host_allocates(const Region& /*region*/, const HostCalls& /*calls*/) {}
  virtual void region_freed(const Region& /*region*/) {}
  // The program has tried to free it, or has said when it is to be freed.
  virtual void leak_forgiven(const Region& /*region*/) {}
  virtual void freed_again(const Region& /*region*/, const HostCalls& /*calls*/) {}
  // A copy, a fill or a library's call was given bytes that are not all in this live region.
  virtual void bad_transfer(const Region& /*region*/, Address /*address*/, std::uint64_t /*size*/,
                            const HostCalls& /*calls*/) {}
  virtual void library_gets_host_pointer(const HostCalls& /*calls*/) {}
  // The host knows that all this work is done.
  virtual void host_has_waited(const Clock& /*clock*/) {}
  // Where the memory is not the host's; and on each page's first touch while work is unfinished.
  virtual void host_touches(const Region& /*region*/, Address /*address*/, AccessKind /*kind*/,
                            const HostCalls& /*calls*/) {}
  virtual void launch_refused(const std::string& /*why*/, const HostCalls& /*calls*/) {}
  virtual void last_error_read() {}
  // Something has come out as it does on a GPU only because of a limit or a habit that we copy.
  virtual void imitates(const char* /*what*/) {}
  virtual void program_ends(const Device& /*device*/, bool /*has_failed*/) {}

  virtual void launch_begins(const Launch& /*launch*/) {}
  // Unless it has faulted.
  virtual void launch_ends(const Launch& /*launch*/) {}
  virtual void block_begins(const Block& /*block*/) {}
  virtual void block_ends(const Block& /*block*/) {}
  virtual void access(const Access& /*access*/) {}
  virtual void constant_read(const Access& /*access*/) {}
  virtual void local_access(const Op& /*op*/, AccessKind /*kind*/) {}
  virtual void bad_access(const BadAccess& /*access*/) {}
  // An operand of a tensor instruction breaks its rule. `what` follows the name of the thread.
  virtual void misaligned_tile(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/,
                               const std::string& /*what*/) {}
  // WMMA is the work of a whole warp. `what` follows the name of the thread.
  virtual void warp_disagrees(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/,
                              const char* /*what*/) {}
  virtual void multiplies_unset_fragment(const Warp& /*warp*/, const Op& /*op*/) {}
  // An asynchronous copy may write these bytes from now on. Its write is reported later.
  virtual void copy_claims(const Access& /*access*/) {}
  virtual void fence(const Warp& /*warp*/, const Op& /*op*/, Mask /*lanes*/) {}
  virtual void warp_synchronized(const Warp& /*warp*/, Mask /*lanes*/) {}
  // `sources` are the lanes that are read, or the lane itself where that is out of range.
  virtual void shuffled(const Warp& /*warp*/, const Op& /*op*/, Mask /*lanes*/,
                        const Lanes<std::uint8_t>& /*sources*/) {}
  virtual void not_in_own_mask(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/,
                               Mask /*mask*/) {}
  virtual void barrier_opens(const Block& /*block*/, const std::vector<Waiters>& /*waiters*/) {}
  // Threads that have exited arrive too, just before it opens.
  virtual void arrived_at_cluster_barrier(const Warp& /*warp*/, Mask /*lanes*/) {}
  virtual void cluster_barrier_opens(const Cluster& /*cluster*/) {}
  virtual void passed_cluster_barrier(const Warp& /*warp*/, Mask /*lanes*/) {}
  // Every thread of the block waits, and none can go on.
  virtual void block_stuck(const Block& /*block*/, const std::vector<Waiters>& /*waiters*/) {}
  virtual void out_of_budget(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/) {}
  virtual void stack_overflows(const Warp& /*warp*/, const Op& /*op*/, unsigned /*lane*/) {}
};

}  // namespace emu
