#include "exec/launch.hpp"

#include <algorithm>
#include <thread>

#include "errors.hpp"

namespace emu {
namespace {

// As many threads as an H100 holds at once. Blocks beyond them wait until another has ended.
constexpr std::uint64_t max_resident_threads =
    std::uint64_t{multiprocessors} * max_multiprocessor_threads;

std::string to_text(const Extent& point) {
  return "(" + std::to_string(point.x) + "," + std::to_string(point.y) + "," +
         std::to_string(point.z) + ")";
}

}  // namespace

Extent Extent::point(std::uint64_t index) const {
  return {static_cast<std::uint32_t>(index % x), static_cast<std::uint32_t>(index / x % y),
          static_cast<std::uint32_t>(index / x / y)};
}

Block::Block(Launch& launch, Cluster& cluster, unsigned rank, std::size_t seat)
    : launch_(launch), cluster_(cluster), rank_(rank), seat_(seat) {
  for (std::uint64_t first = 0; first < launch.shape().block.volume(); first += warp_size) {
    warps_.emplace_back(*this, warps_.size());
  }
}

Block::~Block() {
  for (const Region& region : shared_) {
    if (region.data != nullptr) launch_.device().tell(&Observer::region_freed, region);
  }
}

void Block::start(std::uint64_t index) {
  index_ = index;
  executed = 0;
  has_ended_ = false;
  bulk_copies.clear();
  copy_arrivals.clear();
  position_ = launch_.shape().grid.point(index);
  std::uint64_t threads = launch_.shape().block.volume();
  for (Warp& warp : warps_) {
    warp.start(launch_.kernel(), threads >= warp_size ? all_lanes : (Mask{1} << threads) - 1);
    threads -= warp_size;
  }
  launch_.device().tell(&Observer::block_begins, *this);
}

Region* Block::shared_near(Address offset) {
  const std::vector<SharedVariable>& variables = launch_.device().shared_variables;
  const Address index = (offset + Device::shared_stride / 2) / Device::shared_stride - 1;
  if (index >= variables.size()) return nullptr;
  // A function that is called for the first time may bring variables of its own.
  while (shared_.size() <= index) shared_.push_back({});
  Region& region = shared_[index];
  if (region.data == nullptr) {
    const SharedVariable& variable = variables[index];
    const std::uint64_t size = index == 0 ? launch_.shape().dynamic_shared_bytes : variable.size;
    region = {variable.offset,
              size,
              shared_bytes_.emplace_back(size + 1).data(),
              Origin::shared,
              variable.name,
              false,
              launch_.device().memory.new_id()};
  }
  return &region;
}

bool Block::can_run() const {
  return std::any_of(warps_.begin(), warps_.end(), [](const Warp& warp) { return warp.can_run(); });
}

void Block::run() {
  while (true) {
    has_polled = false;
    for (Warp& warp : warps_) warp.run();
    const auto any = [&](auto test) { return std::any_of(warps_.begin(), warps_.end(), test); };
    if (!any([](const Warp& warp) { return warp.live() != 0; })) break;
    if (can_run()) {
      if (has_polled) return;
    } else if (any([](const Warp& warp) { return warp.waits_for_cluster(); })) {
      return;
    } else {
      open_barrier();
    }
  }
  has_ended_ = true;
  launch_.device().tell(&Observer::block_ends, *this);
}

// Threads that have exited are not waited for.
void Block::open_barrier() {
  std::vector<Waiters> waiters;
  for (const Warp& warp : warps_) warp.add_waiters(waiters);
  barrier_arrivals = barrier_votes = 0;
  for (const Waiters& each : waiters) {
    if (!each.is_at_barrier || each.op->detail != waiters.front().op->detail) {
      launch_.device().tell(&Observer::block_stuck, *this, waiters);
      throw KernelFault::timeout;
    }
    barrier_arrivals += __builtin_popcount(each.lanes);
    barrier_votes += __builtin_popcount(each.lanes & each.warp->exchange.result_predicate);
  }
  launch_.device().tell(&Observer::barrier_opens, *this, waiters);
  for (Warp& warp : warps_) warp.leave_barrier();
}

Launch::Launch(Device& device, const Code& kernel, Shape shape, std::vector<std::byte> parameters)
    : device_(device), kernel_(kernel), shape_(shape), parameter_bytes_(std::move(parameters)) {
  parameters_ = {parameter_base, parameter_bytes_.size(), parameter_bytes_.data(), Origin::constant,
                 "that holds the kernel's parameters"};
  thread_indices_.resize((shape.block.volume() + warp_size - 1) / warp_size);
  for (std::uint32_t thread = 0; thread < shape.block.volume(); ++thread) {
    const Extent point = shape.block.point(thread);
    auto& axes = thread_indices_[thread / warp_size];
    axes[0][thread % warp_size] = point.x;
    axes[1][thread % warp_size] = point.y;
    axes[2][thread % warp_size] = point.z;
  }
}

void Launch::run() {
  if (kernel_.has_contractions)
    device_.tell(&Observer::imitates, "how ptxas fuses a multiply with an add");
  device_.tell(&Observer::launch_begins, *this);
  timed_until_ = std::chrono::steady_clock::now();
  functions.insert(&kernel_);
  run_blocks();
  device_.tell(&Observer::launch_ends, *this);
  std::this_thread::sleep_until(device_.clock);
  count_time();
  blocks_.clear();
  for (const bool is_tail : {false, true}) {
    for (Child& child : children) {
      if (child.is_tail == is_tail)
        Launch(device_, *child.kernel, child.shape, std::move(child.parameters)).run();
    }
  }
}

std::uint64_t Launch::block_in_turn(std::uint64_t turn) const {
  const Extent& grid = shape_.grid;
  const Extent& size = shape_.cluster;
  const Extent clusters{grid.x / size.x, grid.y / size.y, grid.z / size.z};
  const std::uint64_t count = clusters.volume();
  std::uint64_t number = turn / size.volume();
  if (device_.swaps_last_blocks && count > 2 && number + 2 >= count)
    number = 2 * count - 3 - number;
  if (size.volume() == 1) return number;
  const Extent outer = clusters.point(number);
  const Extent inner = size.point(turn % size.volume());
  const std::uint64_t z = outer.z * size.z + inner.z;
  const std::uint64_t y = outer.y * size.y + inner.y;
  const std::uint64_t x = outer.x * size.x + inner.x;
  return (z * grid.y + y) * grid.x + x;
}

Cluster& Launch::add_cluster() {
  Cluster& cluster = clusters_.emplace_back();
  const std::size_t first_seat = blocks_.size();
  for (unsigned rank = 0; rank < shape_.cluster.volume(); ++rank)
    cluster.blocks.push_back(&blocks_.emplace_back(*this, cluster, rank, first_seat + rank));
  return cluster;
}

// One cluster at a time, until one polls: it may be waiting for a block that has not begun.
void Launch::run_blocks() {
  std::uint64_t next = 0;
  std::vector<Cluster*> running;
  std::vector<Cluster*> idle;
  const std::uint64_t seats =
      max_resident_threads / shape_.block.volume() / shape_.cluster.volume();
  while (next < shape_.grid.volume() || !running.empty()) {
    const std::uint64_t wanted = std::min(running.size() + running.size() / 4 + 1, seats);
    while (next < shape_.grid.volume() && running.size() < wanted) {
      if (idle.empty()) idle.push_back(&add_cluster());
      running.push_back(idle.back());
      idle.pop_back();
      for (Block* block : running.back()->blocks) block->start(block_in_turn(next++));
    }
    const auto ends = [&](Cluster* cluster) {
      if (!cluster->run()) return false;
      idle.push_back(cluster);
      executed_ = 0;
      for (const Block* block : cluster->blocks) {
        longest_block_ = std::max(longest_block_, block->executed);
        all_blocks_ += block->executed;
      }
      return true;
    };
    running.erase(std::remove_if(running.begin(), running.end(), ends), running.end());
  }
}

bool Launch::spend(std::uint64_t instructions) {
  if ((untimed_ += instructions) > 1 << 20) count_time();
  return (executed_ += instructions) <= device_.budget;
}

void Launch::count_time() {
  const auto now = std::chrono::steady_clock::now();
  device_.seconds_left -= std::chrono::duration<double>(now - timed_until_).count();
  timed_until_ = now;
  untimed_ = 0;
  if (device_.seconds_left < 0) throw Unsupported("kernels that take so long to emulate");
}

std::string Launch::describe_thread(std::uint64_t block, std::uint32_t thread) const {
  return "thread " + to_text(shape_.block.point(thread)) + " of block " +
         to_text(shape_.grid.point(block));
}

}  // namespace emu
