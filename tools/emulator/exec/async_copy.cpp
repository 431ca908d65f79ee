// cp.async. A copy claims its target at once, and is made as late as it can be, when a thread waits
// for it. So a missing barrier or wait shows.
#include "exec/async_copy.hpp"

#include <tuple>

#include "exec/access.hpp"
#include "exec/bulk_copy.hpp"
#include "exec/decoder.hpp"
#include "exec/lanewise.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

// A target that is misaligned or outside its variable is reported when the copy is made.
void claim_targets(Warp& warp, const AsyncCopy& copy) {
  const unsigned size = copy.op->count;
  Lanes<Address> targets{};
  for_each_lane(copy.lanes, [&](unsigned lane) {
    targets[lane] = own_offset(warp.block(), copy.targets[lane]);
  });
  for (Mask left = copy.lanes; left != 0;) {
    const unsigned first = first_lane(left);
    const Region* const region = warp.block().shared_near(targets[first]);
    const Mask inside = left & lanes_where([&](unsigned lane) {
                          return region != nullptr && region->holds(targets[lane], size) &&
                                 targets[lane] % size == 0;
                        });
    left &= ~(inside | lane_bit[first]);
    if (inside == 0) continue;
    warp.device().tell(&Observer::copy_claims, Access{warp, *copy.op, AccessKind::write, *region,
                                                      inside, targets, size, false});
  }
}

// The slots are the target, the source, and how many of the `count` bytes come from the source.
void begin_copy(Warp& warp, const Op& op, Mask lanes) {
  AsyncCopy& copy = warp.async_copies.emplace_back(AsyncCopy{&op, lanes, warp.committed_groups});
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    copy.targets[lane] = warp.values<Address>(op.slots[0])[lane] % window_size;
    copy.sources[lane] = warp.values<Address>(op.slots[1])[lane];
    copy.sizes[lane] = std::min<unsigned>(warp.values<std::uint32_t>(op.slots[2])[lane], op.count);
  }
  copy.number = warp.copies_begun++;
  claim_targets(warp, copy);
}

void make_copy(Warp& warp, const AsyncCopy& copy, Mask lanes) {
  const Op& op = *copy.op;
  Mask whole = 0;
  for_each_lane(lanes, [&](unsigned lane) { whole |= Mask{copy.sizes[lane] == op.count} << lane; });
  Lanes<std::byte*> from{};
  Lanes<std::byte*> to{};
  locate(warp, op, whole, Space::global, AccessKind::read, op.count, copy.sources, from);
  lanes = locate(warp, op, lanes, Space::shared, AccessKind::write, op.count, copy.targets, to);
  for_each_lane(lanes, [&](unsigned lane) {
    std::memset(to[lane], 0, op.count);
    if (from[lane] != nullptr) std::memcpy(to[lane], from[lane], op.count);
    for (unsigned i = 0; i < copy.sizes[lane] % op.count; ++i) {
      if (const std::byte* byte = locate(warp, op, lane, copy.sources[lane] + i, 1))
        to[lane][i] = *byte;
    }
  });
}

void commit(Warp& warp, const Op& /*op*/, Mask lanes) {
  for_each_lane(lanes, [&](unsigned lane) { ++warp.committed_groups[lane]; });
}

template <typename IsDue>
void finish_copies(Warp& warp, Mask lanes, IsDue is_due) {
  std::vector<AsyncCopy>& copies = warp.async_copies;
  for (AsyncCopy& copy : copies) {
    Mask due = 0;
    for_each_lane(lanes & copy.lanes,
                  [&](unsigned lane) { due |= Mask{is_due(copy, lane)} << lane; });
    make_copy(warp, copy, due);
    copy.lanes &= ~due;
  }
  const auto is_done = [](const AsyncCopy& copy) { return copy.lanes == 0; };
  copies.erase(std::remove_if(copies.begin(), copies.end(), is_done), copies.end());
}

// `detail` is how many of the newest groups may stay unfinished.
void wait_for_groups(Warp& warp, const Op& op, Mask lanes) {
  finish_copies(warp, lanes, [&](const AsyncCopy& copy, unsigned lane) {
    return copy.groups[lane] + op.detail < warp.committed_groups[lane];
  });
}

void decode_copy(Decoder& in) {
  if (in.take("bulk")) {
    decode_bulk_copy(in);
  } else if (in.take("commit_group")) {
    in.emit(commit, {});
  } else if (in.take("wait_group")) {
    in.emit(wait_for_groups, {}).detail = static_cast<std::int64_t>(in.operand(0).bits);
  } else if (in.take("wait_all")) {
    in.emit(commit, {});
    in.emit(wait_for_groups, {});
  } else if (in.take("mbarrier") && in.take("arrive")) {
    decode_copy_arrival(in);
  } else {
    const std::uint64_t size = in.operand(2).bits;
    if (!in.take_one_of({"ca", "cg"}) || in.take_space() != Space::shared ||
        in.take_space() != Space::global || (size != 4 && size != 8 && size != 16)) {
      in.refuse();
    }
    in.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
    const Slot target = in.address(in.operand(0));
    const Slot source = in.address(in.operand(1));
    in.emit(begin_copy, {target, source, in.source(in.operand_count() - 1, b32)}).count = size;
  }
}

}  // namespace

// The lanes of one instruction stay together, so that their copies count as one request.
void remember_arrival(const CopyArrival& arrival) {
  std::vector<CopyArrival>& arrivals = arrival.warp->block().copy_arrivals;
  const auto key = [](const CopyArrival& each) {
    return std::tie(each.warp, each.op, each.copies_begun, each.barrier, each.phase);
  };
  if (arrivals.empty() || key(arrivals.back()) != key(arrival)) arrivals.push_back(arrival);
  arrivals.back().lanes |= arrival.lanes;
}

void finish_arrivals(Block& block, Address barrier_address) {
  std::vector<CopyArrival>& arrivals = block.copy_arrivals;
  const auto is_over = [&](const CopyArrival& each) {
    return each.barrier_address == barrier_address && each.barrier->is_past(each.phase, false);
  };
  for (const CopyArrival& arrival : arrivals) {
    if (!is_over(arrival)) continue;
    finish_copies(*arrival.warp, arrival.lanes, [&](const AsyncCopy& copy, unsigned /*lane*/) {
      return copy.number < arrival.copies_begun;
    });
    // The checks see the arrival again, so that it orders the copies' writes before the test.
    Lanes<Address> addresses;
    addresses.fill(barrier_address);
    Lanes<std::byte*> found;
    locate(*arrival.warp, *arrival.op, arrival.lanes, Space::shared, AccessKind::update, 8,
           addresses, found);
  }
  arrivals.erase(std::remove_if(arrivals.begin(), arrivals.end(), is_over), arrivals.end());
}

bool decode_async_copy(Decoder& in) {
  if (in.opcode() == "mbarrier") {
    decode_mbarrier(in);
  } else if (in.opcode() == "cp" && in.take("async")) {
    decode_copy(in);
  } else {
    return false;
  }
  return true;
}

}  // namespace emu
