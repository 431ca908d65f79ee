#include <cstring>

#include "checks/checks.hpp"
#include "checks/history.hpp"
#include "checks/shadow.hpp"
#include "checks/shared_lifetimes.hpp"

namespace emu {
namespace {

// Names in a History. Two readers are kept, so that a thread's own read does not hide all others.
// `other` may instead be a store that an atomic has covered.
struct Reads {
  std::uint32_t last = 0;
  std::uint32_t other = 0;
};

const std::byte* stored_value(const Access& access, unsigned lane, unsigned element) {
  const std::size_t size = access.size / access.op.count;
  return access.warp.values<std::byte>(access.op.slots[element + 1]) + lane * size;
}

// Whether it stores what the earlier store did, so that their order changes nothing.
bool stores_the_same(const Access& access, unsigned lane, const Use& earlier, const Moment& now) {
  if (access.op.source->opcode != "st" && access.op.source->opcode != "wmma") return false;
  const std::size_t size = access.size / access.op.count;
  const unsigned other = earlier.moment.thread % warp_size;
  // The lanes of this very instruction have not stored yet.
  const bool is_beside = earlier.op == &access.op && earlier.moment.block == now.block &&
                         earlier.moment.thread / warp_size == access.warp.index() && other < lane &&
                         (access.lanes >> other & 1) != 0 &&
                         access.addresses[other] == access.addresses[lane];
  const std::byte* const memory =
      access.region.data + (access.addresses[lane] - access.region.base);
  for (unsigned i = 0; i < access.op.count; ++i) {
    const std::byte* const before = is_beside ? stored_value(access, other, i) : memory + i * size;
    if (std::memcmp(before, stored_value(access, lane, i), size) != 0) return false;
  }
  return true;
}

bool is_atomic(const Op& op) {
  return op.source->opcode == "atom" || op.source->opcode == "red";
}

bool is_plain_store(const Op& op) {
  return !op.ordering.is_strong && op.source->opcode == "st";
}

// A loop around atomicCAS begins with a plain read, and atomicMin or atomicOr is often guarded by
// one. A stale value then costs only another try.
bool may_be_peeked_at(const Op& op) {
  const std::vector<std::string>& words = op.source->modifiers;
  return is_atomic(op) && std::none_of(words.begin(), words.end(), [](const std::string& word) {
           return word == "add" || word == "inc" || word == "dec";
         });
}

// A header begins an asynchronous copy, but its caller must order it.
bool is_ordered_by_library(const Op& op) {
  const bool copies_data = is_async_copy(op) && !op.ordering.is_strong;
  return copies_data ? is_library_header(op.place().file) : is_library_code(op);
}

class Races : public Observer {
 public:
  explicit Races(Findings& findings) : findings_(findings) {}

  void region_freed(const Region& region) override {
    writes_.forget(region);
    reads_.forget(region);
  }

  void launch_begins(const Launch& launch) override {
    order_.begin_launch(launch);
    lifetimes_.begin_launch();
    has_clusters_ = launch.shape().cluster.volume() > 1;
    if (!global_.forget()) return;
    writes_.forget_all();
    reads_.forget_all();
  }

  void fence(const Warp& warp, const Op& op, Mask lanes) override { order_.fence(warp, op, lanes); }
  void warp_synchronized(const Warp& warp, Mask lanes) override { order_.synchronize(warp, lanes); }

  void barrier_opens(const Block& block, const std::vector<Waiters>& /*waiters*/) override {
    order_.barrier(block);
    forget_shared(block);
  }

  void block_begins(const Block& block) override {
    order_.begin_block(block);
    shared_.resize(std::max(shared_.size(), block.seat() + 1));
    forget_shared(block);
    if (has_clusters_) clear_shared(block);
  }

  void block_ends(const Block& block) override { lifetimes_.end_block(block); }

  void arrived_at_cluster_barrier(const Warp& warp, Mask lanes) override {
    order_.arrive_in_cluster(warp, lanes);
  }
  void cluster_barrier_opens(const Cluster& cluster) override {
    order_.open_cluster_barrier(cluster);
  }
  void passed_cluster_barrier(const Warp& warp, Mask lanes) override {
    order_.pass_cluster_barrier(warp, lanes);
  }

  void copy_claims(const Access& claim) override { access(claim); }

  void access(const Access& access) override {
    if (access.owner != nullptr) lifetimes_.visit(access);
    const Warp& warp = access.warp;
    const Ordering& ordering = access.op.ordering;
    if (ordering.releases) order_.fence(warp, access.op, access.lanes);
    // A block's barrier does not order what the rest of its cluster does in its shared memory.
    const bool is_private = access.region.origin == Origin::shared && !has_clusters_;
    History& history = is_private ? shared_[warp.block().seat()] : global_;
    const std::uint32_t name = history.name({&access.op, order_.now(warp, 0)});
    Cells<std::uint32_t>& writes = writes_.of(access.region);
    Cells<Reads>& reads = reads_.of(access.region);
    const bool acquires = ordering.is_strong && access.kind != AccessKind::write;
    for_each_lane(access.lanes, [&](unsigned lane) {
      const std::uint64_t offset = access.addresses[lane] - access.region.base;
      if (acquires && history.holds(writes.at(offset)))
        order_.acquire(warp, lane, history.find(writes.at(offset)).moment.time);
      const auto is_unordered = [&](std::uint32_t earlier) {
        return history.holds(earlier) && !order_.precedes(history.find(earlier).moment, warp, lane);
      };
      const auto compare = [&](std::uint32_t earlier, bool has_written) {
        if (is_unordered(earlier)) examine(access, lane, history.find(earlier), has_written);
      };
      if (access.kind == AccessKind::read) {
        writes.look(offset, access.size, [&](std::uint32_t write) { compare(write, true); });
        reads.visit(offset, access.size, [&](Reads& cell) {
          if (is_unordered(cell.last)) cell.other = cell.last;
          cell.last = name + lane;
        });
        return;
      }
      std::uint32_t covered = 0;
      writes.visit(offset, access.size, [&](std::uint32_t& write) {
        compare(write, true);
        if (access.kind == AccessKind::update && history.holds(write) &&
            is_plain_store(*history.find(write).op))
          covered = write;
        write = name + lane;
      });
      reads.look(offset, access.size, [&](const Reads& cell) {
        compare(cell.last, false);
        if (is_unordered(cell.other)) {
          const Use other = history.find(cell.other);
          examine(access, lane, other, is_plain_store(*other.op));
        }
      });
      // Atomics do not race with each other, but each may still race with the store before them.
      if (covered != 0)
        reads.visit(offset, access.size, [&](Reads& cell) { cell.other = covered; });
    });
  }

 private:
  void forget_shared(const Block& block) {
    if (shared_[block.seat()].forget()) clear_shared(block);
  }

  void clear_shared(const Block& block) {
    for (const Region& region : block.shared_regions()) {
      if (region.data != nullptr) region_freed(region);
    }
  }

  [[gnu::noinline]] void examine(const Access& access, unsigned lane, const Use& earlier,
                                 bool has_written) {
    const Op& op = access.op;
    const Moment now = order_.now(access.warp, lane);
    const bool is_shared = access.region.origin == Origin::shared;
    const bool is_same_warp = earlier.moment.block == now.block &&
                              earlier.moment.thread / warp_size == access.warp.index();
    // Old reductions use volatile in the belief that a warp runs in step.
    const bool relies_on_lockstep =
        is_shared && is_same_warp && op.ordering.is_volatile && earlier.op->ordering.is_volatile;
    const bool passes_data = op.ordering.is_volatile && earlier.op->ordering.is_volatile &&
                             (op.ordering.takes_data || earlier.op->ordering.takes_data);
    // atomicAdd_block and its like are atomic only for the threads of one block.
    const bool is_in_scope = order_.is_within(
        std::min(op.ordering.reach, earlier.op->ordering.reach), earlier.moment.block, now.block);
    if (op.ordering.is_strong && earlier.op->ordering.is_strong && is_in_scope &&
        !relies_on_lockstep && !passes_data)
      return;
    if (std::pair(&op, earlier.op) == last_reported_) return;
    if (access.kind == AccessKind::read && may_be_peeked_at(*earlier.op)) return;
    if (!has_written && may_be_peeked_at(op)) return;
    if (has_written && access.kind == AccessKind::write && !is_atomic(*earlier.op) &&
        stores_the_same(access, lane, earlier, now))
      return;
    if (is_in_scope && is_ordered_by_library(op) && is_ordered_by_library(*earlier.op)) return;

    last_reported_ = {&op, earlier.op};
    const char* const cause = relies_on_lockstep                  ? "lockstep"
                              : is_shared                         ? "shared-race"
                              : is_lost_update(access, earlier)   ? "lost-update"
                              : earlier.moment.block == now.block ? "block-race"
                                                                  : "grid-race";
    findings_.add("race", cause, {{&op, {}}, {earlier.op, {}}}, [&] {
      return access.warp.describe(lane) + " " + verb(access.kind) + " " +
             describe_element(access.region, access.addresses[lane], access.size) + ", and " +
             order_.describe(earlier.moment) + (has_written ? " writes" : " reads") +
             " it, with nothing to order the two";
    });
  }

  // As in `*total += x`.
  static bool is_lost_update(const Access& access, const Use& earlier) {
    return access.op.place().line == earlier.op->place().line;
  }

  Findings& findings_;
  ThreadOrder order_;
  SharedLifetimes lifetimes_{findings_, order_};
  bool has_clusters_ = false;
  History global_;
  // For each seat.
  std::vector<History> shared_;
  Shadow<std::uint32_t> writes_;
  Shadow<Reads> reads_;
  std::pair<const Op*, const Op*> last_reported_;
};

}  // namespace

std::unique_ptr<Observer> check_races(Findings& findings) {
  return std::make_unique<Races>(findings);
}

}  // namespace emu
