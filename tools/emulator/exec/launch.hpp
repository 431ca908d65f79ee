// One launch of a kernel, and its blocks.
#pragma once

#include <chrono>
#include <deque>
#include <list>
#include <set>
#include <string>
#include <vector>

#include "exec/async_copy.hpp"
#include "exec/bulk_copy.hpp"
#include "exec/cluster.hpp"
#include "exec/program.hpp"
#include "exec/warp.hpp"

namespace emu {

// An H100's.
inline constexpr int multiprocessors = 132;
inline constexpr int max_multiprocessor_threads = 2048;

struct Extent {
  std::uint32_t x = 1;
  std::uint32_t y = 1;
  std::uint32_t z = 1;

  std::uint64_t volume() const { return std::uint64_t{x} * y * z; }
  // The coordinates of that element, with x the fastest.
  Extent point(std::uint64_t index) const;
};

struct Shape {
  Extent grid;
  Extent block;
  std::uint64_t dynamic_shared_bytes = 0;
  // Of a cooperative launch.
  Address grid_barrier = 0;
  // Static and dynamic, and how many warps an H100's multiprocessor can then hold.
  std::uint64_t shared_bytes = 0;
  unsigned resident_warps = 0;
  // In blocks. It divides the grid.
  Extent cluster;
};

// A launch from a kernel.
struct Child {
  const Code* kernel;
  Shape shape;
  std::vector<std::byte> parameters;
  bool is_tail = false;
};

class Block {
 public:
  Block(Launch& launch, Cluster& cluster, unsigned rank, std::size_t seat);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  void start(std::uint64_t index);
  // Until it has ended, or a thread of it may be waiting for another block.
  void run();
  bool has_ended() const { return has_ended_; }
  bool can_run() const;

  Launch& launch() const { return launch_; }
  Cluster& cluster() const { return cluster_; }
  unsigned rank() const { return rank_; }
  std::deque<Warp>& warps() { return warps_; }
  const std::deque<Warp>& warps() const { return warps_; }
  std::uint64_t index() const { return index_; }
  const Extent& position() const { return position_; }
  // Small, and different for all blocks that are under way.
  std::size_t seat() const { return seat_; }
  // The variable whose addresses include this one, or null.
  Region* shared_near(Address offset);
  const std::deque<Region>& shared_regions() const { return shared_; }

  // Of the threads at the last barrier: how many there were, and how many brought true.
  std::uint32_t barrier_arrivals = 0;
  std::uint32_t barrier_votes = 0;
  bool has_polled = false;
  std::uint64_t executed = 0;
  std::vector<BulkCopy> bulk_copies;
  std::vector<CopyArrival> copy_arrivals;

 private:
  void open_barrier();

  Launch& launch_;
  Cluster& cluster_;
  unsigned rank_;
  std::size_t seat_;
  bool has_ended_ = false;
  std::uint64_t index_ = 0;
  Extent position_;
  std::deque<Warp> warps_;
  std::deque<Region> shared_;
  std::deque<std::vector<std::byte>> shared_bytes_;
};

class Launch {
 public:
  Launch(Device& device, const Code& kernel, Shape shape, std::vector<std::byte> parameters);

  // Its children run after it, in turn. Throws KernelFault or Unsupported.
  void run();

  Device& device() const { return device_; }
  const Code& kernel() const { return kernel_; }
  const Shape& shape() const { return shape_; }
  Region& parameters() { return parameters_; }
  const Region& parameters() const { return parameters_; }
  // The index of the block that begins after so many others. Those of a cluster are together.
  std::uint64_t block_in_turn(std::uint64_t turn) const;
  // threadIdx.x, y or z of a warp's lanes.
  const Lanes<std::uint32_t>& thread_index(unsigned warp, unsigned axis) const {
    return thread_indices_[warp][axis];
  }
  std::string describe_thread(std::uint64_t block, std::uint32_t thread) const;

  // Returns whether the budget allows them.
  bool spend(std::uint64_t instructions);

  // Of all that the launch has executed.
  double longest_block_share() const {
    return static_cast<double>(longest_block_) / static_cast<double>(all_blocks_);
  }

  // The kernel, and all that it has called.
  std::set<const Code*> functions;
  // By the address of their parameters, until they are launched.
  std::map<Address, Child> prepared_children;
  std::vector<Child> children;

 private:
  Cluster& add_cluster();
  void run_blocks();
  void count_time();

  Device& device_;
  const Code& kernel_;
  Shape shape_;
  std::vector<std::byte> parameter_bytes_;
  Region parameters_;
  std::vector<std::array<Lanes<std::uint32_t>, 3>> thread_indices_;
  // Since a block last ended, and since the clock was last read.
  std::uint64_t executed_ = 0;
  std::uint64_t untimed_ = 0;
  std::chrono::steady_clock::time_point timed_until_;
  std::list<Cluster> clusters_;
  std::list<Block> blocks_;
  std::uint64_t longest_block_ = 0;
  std::uint64_t all_blocks_ = 0;
};

// The kernel's parameters have this address.
inline constexpr Address parameter_base = function_window + window_size / 2;

}  // namespace emu
