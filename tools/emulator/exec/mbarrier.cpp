// The instructions on mbarrier objects. To test one is what makes the copies that it waits for.
#include "exec/mbarrier.hpp"

#include "exec/access.hpp"
#include "exec/async_copy.hpp"
#include "exec/bulk_copy.hpp"
#include "exec/decoder.hpp"
#include "exec/lanewise.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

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
        remember_arrival({&warp, &op, lane_bit[lane], warp.copies_begun,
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

}  // namespace

void decode_mbarrier(Decoder& in) {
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

void decode_copy_arrival(Decoder& in) {
  // Without noinc it first raises the count, by as much as it then lowers it.
  const Slot count = in.constant(in.take("noinc") ? 1 : 0, b32);
  emit_on_barrier(in, on_barrier<arrive_for_copies>, in.address(in.operand(0)), count,
                  in.temporary());
}

}  // namespace emu
