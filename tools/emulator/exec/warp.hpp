// Thirty-two threads. Those at the same instruction form a path, and run together.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "exec/events.hpp"
#include "exec/op.hpp"

namespace emu {

// One call of a function. Lanes that reach the same call at different times share its frame.
struct Frame {
  const Code* code = nullptr;
  Frame* caller = nullptr;
  std::uint32_t return_to = 0;
  std::uint32_t depth = 0;
  // Where its variables are in each thread's stack.
  std::uint32_t stack_base = 0;
  // What it and its callers, the kernel aside, would take of a GPU's stack.
  std::uint64_t bytes_on_gpu = 0;
  // Those that are in it, or in a function that it has called.
  Mask lanes = 0;
  // In blocks that vector instructions can load at once.
  struct alignas(32) Bytes : std::array<std::byte, 32> {};
  std::vector<Bytes> registers;

  explicit Frame(const Code& function);
};

// A cp.async that its lanes have not yet waited for.
struct AsyncCopy {
  const Op* op;
  Mask lanes;
  Lanes<std::uint32_t> groups;
  Lanes<Address> targets;
  Lanes<Address> sources;
  Lanes<std::uint8_t> sizes;
  // How many the warp began before it.
  std::uint64_t number;
};

// What each lane brings to a shuffle, a vote or the like, and what it takes away.
struct Exchange {
  Lanes<std::uint64_t> value{};
  Lanes<std::uint32_t> selector{};
  Lanes<std::uint32_t> clamp{};
  Lanes<Mask> members{};
  Lanes<std::uint32_t> result{};
  Mask result_predicate = 0;
};

class Warp {
 public:
  Warp(Block& block, unsigned index) : block_(block), index_(index) {}

  void start(const Code& kernel, Mask lanes);
  // Until each path has ended, waits, or has had its turn.
  void run();
  bool can_run() const;
  Mask live() const { return live_; }
  void add_waiters(std::vector<Waiters>& waiters) const;
  void leave_barrier();
  bool waits_for_cluster() const;
  void leave_cluster_barrier();

  Block& block() const { return block_; }
  Launch& launch() const;
  Device& device() const;
  unsigned index() const { return index_; }
  // Such as "thread (5,0,0) of block (2,0,0)".
  std::string describe(unsigned lane) const;

  // The rest is for handlers, and concerns the path that is running.

  template <typename T>
  T* values(Slot slot) const {
    return reinterpret_cast<T*>(registers_ + slot);
  }
  Mask& predicate(Slot slot) const { return *values<Mask>(slot); }
  const Frame& frame() const { return *path_.frame; }
  std::uint32_t stack_top() const { return frame().stack_base + frame().code->stack_size; }
  std::byte* stack(unsigned lane) { return stack_.data() + std::size_t{lane} * stack_stride_; }

  void branch(Mask lanes, std::uint32_t target);
  void call(Mask lanes, const Op& op, const Code& callee, const Call& call);
  void return_from_call(Mask lanes);
  void exit(Mask lanes);
  void wait_at_barrier(Mask lanes);
  void wait_for_cluster(Mask lanes);
  // Once all of a lane's `exchange.members` are there, the op's inner handler runs for them.
  void meet(Mask lanes, const Op& op);
  // A loop that polls gives way to other threads much sooner than one that works.
  void note_polling();

  Exchange exchange;
  std::vector<AsyncCopy> async_copies;
  std::uint64_t copies_begun = 0;
  Lanes<std::uint32_t> committed_groups{};
  // Lanes that have arrived at the cluster's barrier: before it opens, and from then until they
  // have waited for it.
  Mask cluster_arrivals = 0;
  Mask cluster_passes = 0;

 private:
  enum class State : std::uint8_t { ready, has_had_turn, at_barrier, at_cluster_barrier, meeting };

  struct Path {
    Frame* frame = nullptr;
    std::uint32_t next = 0;
    Mask lanes = 0;
    State state = State::ready;
  };

  bool take_next_path();
  void run_path();
  // Takes these lanes out of the running path, and leaves them for later.
  void set_aside(Path path);
  void complete_meetings();
  bool has_no_room_for(const Code& callee) const;
  void reserve_stack(std::uint32_t bytes);

  Block& block_;
  unsigned index_;
  Mask live_ = 0;
  Path path_;
  std::byte* registers_ = nullptr;
  std::vector<Path> other_paths_;
  // Where the running path must stop, because another is there or it has split.
  std::uint32_t stop_at_ = 0;
  int turn_left_ = 0;
  std::vector<std::unique_ptr<Frame>> frames_;
  std::vector<std::byte> stack_;
  std::uint32_t stack_stride_ = 0;
};

}  // namespace emu
