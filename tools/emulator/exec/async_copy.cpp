// cp.async, and the mbarrier objects that may wait for it. A copy claims its target at once, and is
// made as late as it can be, when a thread waits for it. So a missing barrier or wait shows.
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

// The lanes of one instruction stay together, so that their copies count as one request.
void remember(const CopyArrival& arrival) {
  std::vector<CopyArrival>& arrivals = arrival.warp->block().copy_arrivals;
  const auto key = [](const CopyArrival& each) {
    return std::tie(each.warp, each.op, each.copies_begun, each.barrier, each.phase);
  };
  if (arrivals.empty() || key(arrivals.back()) != key(arrival)) arrivals.push_back(arrival);
  arrivals.back().lanes |= arrival.lanes;
}

// For a thread that tests the mbarrier at this address.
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

enum Action { initialize, arrive, arrive_for_copies, expect_bytes, test_token, test_parity };

// The slots are the barrier's address, the operand and the result.
template <Action action>
void on_barrier(Warp& warp, const Op& op, Mask lanes) {
  Lanes<Address> addresses;
  std::memcpy(addresses.data(), warp.values<Address>(op.slots[0]), sizeof addresses);
  for (Address& each : addresses) each = op.space == Space::shared ? each % window_size : each;
  const AccessKind kind = action == initialize  ? AccessKind::write
                          : action < test_token ? AccessKind::update
                                                : AccessKind::read;
  const Reader<std::uint32_t> operands(warp, op.slots[1]);
  if (kind == AccessKind::read) {
    for_each_lane(lanes, [&](unsigned lane) {
      finish_bulk_copies(warp.block(), addresses[lane], operands[lane], action == test_parity);
      finish_arrivals(warp.block(), own_offset(warp.block(), addresses[lane]));
    });
  }
  Lanes<std::byte*> found;
  for_each_lane(locate(warp, op, lanes, op.space, kind, 8, addresses, found), [&](unsigned lane) {
    auto& barrier = *reinterpret_cast<Mbarrier*>(found[lane]);
    const std::uint32_t operand = operands[lane];
    if (action == initialize) {
      barrier = {0, operand, operand, 0};
    } else if (action == arrive || action == arrive_for_copies) {
      if (action == arrive_for_copies) {
        remember({&warp, &op, lane_bit[lane], warp.copies_begun,
                  own_offset(warp.block(), addresses[lane]), &barrier,
                  static_cast<std::uint32_t>(barrier.phase)});
      }
      warp.values<std::uint64_t>(op.slots[2])[lane] = barrier.phase;
      barrier.awaited -= operand;
      barrier.end_phase_if_complete();
    } else if (action == expect_bytes) {
      barrier.bytes += operand;
      barrier.end_phase_if_complete();
    } else {
      const bool is_over = barrier.is_past(operand, action == test_parity);
      assign_predicate(warp.predicate(op.slots[2]), Mask{1} << lane, is_over ? all_lanes : 0);
    }
  });
  if (kind == AccessKind::read) warp.note_polling();
}

// Returns its space, for an instruction that is two ops.
Space emit_on_barrier(Decoder& in, Handler handler, Slot address, Slot operand, Slot result,
                      Space otherwise = Space::generic) {
  const Space space = in.take_space().value_or(otherwise);
  while (in.take_one_of({"b64", "cta", "cluster", "release", "acquire"})) {
  }
  Op& op = in.emit(handler, {address, operand, result});
  op.space = space;
  if (handler != on_barrier<initialize>)
    op.ordering = mbarrier_ordering(handler == on_barrier<arrive> ||
                                    handler == on_barrier<arrive_for_copies>);
  return space;
}

void decode_expectation(Decoder& in) {
  in.take("expect_tx");
  const bool arrives = in.take("arrive");
  if (!arrives) in.take("relaxed");
  const Slot address = in.address(in.operand(arrives ? 1 : 0));
  const Slot bytes = in.source(arrives ? 2 : 1, b32);
  const Space space = emit_on_barrier(in, on_barrier<expect_bytes>, address, bytes, 0);
  if (arrives)
    emit_on_barrier(in, on_barrier<arrive>, address, in.constant(1, b32), in.result(b64), space);
}

void decode_barrier(Decoder& in) {
  if (in.take("init")) {
    const Slot address = in.address(in.operand(0));
    emit_on_barrier(in, on_barrier<initialize>, address, in.source(1, b32), 0);
    return;
  }
  if (in.has("expect_tx")) return decode_expectation(in);
  // Its bytes are then free for another use, which takes nothing here.
  if (in.take("inval") && in.take_type().size == 8) return static_cast<void>(in.take_space());
  const Slot address = in.address(in.operand(1));
  if (in.take("arrive")) {
    in.take("noComplete");
    const Slot count = in.operand_count() == 3 ? in.source(2, b32) : in.constant(1, b32);
    emit_on_barrier(in, on_barrier<arrive>, address, count, in.result(b64));
    return;
  }
  if (!in.take_one_of({"test_wait", "try_wait"})) in.refuse();
  const Handler test = in.take("parity") ? on_barrier<test_parity> : on_barrier<test_token>;
  emit_on_barrier(in, test, address, in.source(2, b32), in.result(pred));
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
    // Without noinc it first raises the count, by as much as it then lowers it.
    const Slot count = in.constant(in.take("noinc") ? 1 : 0, b32);
    emit_on_barrier(in, on_barrier<arrive_for_copies>, in.address(in.operand(0)), count,
                    in.temporary());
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

bool decode_async_copy(Decoder& in) {
  if (in.opcode() == "mbarrier") {
    decode_barrier(in);
  } else if (in.opcode() == "cp" && in.take("async")) {
    decode_copy(in);
  } else {
    return false;
  }
  return true;
}

}  // namespace emu
