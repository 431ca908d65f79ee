// Instructions at which threads wait for one another: barriers, shuffles, votes and their like.
// Each is three steps: lanes bring their values, the group computes, and lanes take their results.
#include <algorithm>

#include "exec/decoder.hpp"
#include "exec/lanewise.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

using std::uint32_t;

// The slots are the member mask, the value, and a shuffle's selector and clamp.
template <typename T>
void arrive(Warp& warp, const Op& op, Mask lanes) {
  Exchange& exchange = warp.exchange;
  const Reader<uint32_t> members(warp, op.slots[0]);
  const Reader<T> values(warp, op.slots[1]);
  const Reader<uint32_t> selectors(warp, op.slots[2]);
  const Reader<uint32_t> clamps(warp, op.slots[3]);
  for_each_lane(lanes, [&](unsigned lane) {
    exchange.members[lane] = members[lane];
    exchange.value[lane] = values[lane];
    exchange.selector[lane] = selectors[lane];
    exchange.clamp[lane] = clamps[lane];
  });
  warp.meet(lanes, op);
}

void take_value(Warp& warp, const Op& op, Mask lanes) {
  assign<uint32_t>(warp, op.slots[0], lanes,
                   [&](unsigned lane) { return warp.exchange.result[lane]; });
}

void take_predicate(Warp& warp, const Op& op, Mask lanes) {
  assign_predicate(warp.predicate(op.slots[0]), lanes, warp.exchange.result_predicate);
}

void give_all(Warp& warp, Mask group, uint32_t value, bool predicate) {
  for_each_lane(group, [&](unsigned lane) { warp.exchange.result[lane] = value; });
  assign_predicate(warp.exchange.result_predicate, group, predicate ? all_lanes : 0);
}

enum Direction { up, down, butterfly, indexed };

// What a lane outside the group would give is undefined. Here it is 0.
template <Direction direction>
void shuffle(Warp& warp, const Op& op, Mask group) {
  Exchange& exchange = warp.exchange;
  Lanes<std::uint8_t> sources{};
  for_each_lane(group, [&](unsigned own) {
    const auto lane = static_cast<int>(own);
    const auto selector = static_cast<int>(exchange.selector[own] % warp_size);
    const auto segment = static_cast<int>((exchange.clamp[own] >> 8) % warp_size);
    const int limit =
        (lane & segment) | (static_cast<int>(exchange.clamp[own] % warp_size) & ~segment);
    int from = direction == up          ? lane - selector
               : direction == down      ? lane + selector
               : direction == butterfly ? lane ^ selector
                                        : (lane & segment) | (selector & ~segment);
    const bool is_in_range = direction == up ? from >= limit : from <= limit;
    if (!is_in_range) from = lane;
    sources[own] = from;
    exchange.result[own] = (group >> from & 1) != 0 ? exchange.value[from] : 0;
    assign_predicate(exchange.result_predicate, Mask{1} << own, is_in_range ? all_lanes : 0);
  });
  warp.device().tell(&Observer::shuffled, warp, op, group, sources);
}

Mask lanes_with(const Warp& warp, Mask group, std::uint64_t value) {
  Mask found = 0;
  for_each_lane(group,
                [&](unsigned lane) { found |= Mask{warp.exchange.value[lane] == value} << lane; });
  return found;
}

enum Question { all, any, uniform, ballot };

template <Question question>
void vote(Warp& warp, const Op& /*op*/, Mask group) {
  const Mask yes = lanes_with(warp, group, 1);
  give_all(warp, group, yes,
           question == any ? yes != 0 : yes == group || (question == uniform && yes == 0));
}

void match_any(Warp& warp, const Op& /*op*/, Mask group) {
  for_each_lane(group, [&](unsigned lane) {
    warp.exchange.result[lane] = lanes_with(warp, group, warp.exchange.value[lane]);
  });
}

void match_all(Warp& warp, const Op& /*op*/, Mask group) {
  const bool agree = lanes_with(warp, group, warp.exchange.value[first_lane(group)]) == group;
  give_all(warp, group, agree ? group : 0, agree);
}

// PTX says only that the same lanes always have the same leader.
void elect(Warp& warp, const Op& /*op*/, Mask group) {
  give_all(warp, group, first_lane(group), false);
  warp.exchange.result_predicate |= lane_bit[first_lane(group)];
}

// `detail` is the operation: add, min, max, and, or, xor.
template <typename T>
void reduce(Warp& warp, const Op& op, Mask group) {
  auto total = static_cast<T>(warp.exchange.value[first_lane(group)]);
  for_each_lane(group & (group - 1), [&](unsigned lane) {
    const auto value = static_cast<T>(warp.exchange.value[lane]);
    const T results[] = {static_cast<T>(uint32_t(total) + uint32_t(value)),
                         std::min(total, value),
                         std::max(total, value),
                         total & value,
                         total | value,
                         total ^ value};
    total = results[op.detail];
  });
  give_all(warp, group, total, false);
}

void synchronize(Warp& warp, const Op& /*op*/, Mask group) {
  warp.device().tell(&Observer::warp_synchronized, warp, group);
}

void active_lanes(Warp& warp, const Op& op, Mask lanes) {
  assign<uint32_t>(warp, op.slots[0], lanes, [&](unsigned /*lane*/) { return lanes; });
}

// `detail` is the barrier's number, and slots[0] is what each lane brings to a reduction.
void arrive_at_barrier(Warp& warp, const Op& op, Mask lanes) {
  assign_predicate(warp.exchange.result_predicate, lanes, warp.predicate(op.slots[0]));
  warp.wait_at_barrier(lanes);
}

void take_barrier_votes(Warp& warp, const Op& op, Mask lanes) {
  const Block& block = warp.block();
  const bool truth =
      op.detail == 1 ? block.barrier_votes == block.barrier_arrivals : block.barrier_votes != 0;
  give_all(warp, lanes, block.barrier_votes, truth);
}

Op& emit_meeting(Decoder& in, Handler compute, Type type, Slot value, Slot selector = 0,
                 Slot clamp = 0) {
  const Slot members = in.source(in.operand_count() - 1, b32);
  const Handler handler = type.is_predicate() ? arrive<bool>
                          : type.size == 8    ? arrive<std::uint64_t>
                                              : arrive<uint32_t>;
  Op& op = in.emit(
      handler, {members, value, selector == 0 ? members : selector, clamp == 0 ? members : clamp});
  op.inner = compute;
  return op;
}

// A value, a predicate, or both as d|p.
void emit_results(Decoder& in, bool is_predicate) {
  const Operand& results = in.operand(0);
  if (results.parts.size() == 2) {
    in.emit(take_value, {in.result(results.parts[0], b32)});
    in.emit(take_predicate, {in.result(results.parts[1], pred)});
  } else {
    in.emit(is_predicate ? take_predicate : take_value, {in.result(is_predicate ? pred : b32)});
  }
}

void decode_barrier(Decoder& in) {
  if (in.take("warp") && in.take("sync")) {
    emit_meeting(in, synchronize, pred, always);
    return;
  }
  in.take("cta");
  in.take("aligned");
  const bool reduces = in.take("red");
  const Operand& number = in.operand(reduces ? 1 : 0);
  const bool has_thread_count = in.operand_count() != (reduces ? 3 : 1);
  if ((!reduces && !in.take("sync")) || has_thread_count || number.kind != Operand::Kind::integer)
    in.refuse();
  in.emit(arrive_at_barrier, {reduces ? in.source(2, pred) : always}).detail =
      static_cast<std::int64_t>(number.bits);
  if (!reduces) return;
  in.emit(take_barrier_votes, {}).detail = in.take_one_of({"popc", "and", "or"}).value_or(0);
  emit_results(in, in.take_type().is_predicate());
}

void decode_warp_operation(Decoder& in) {
  if (!in.take("sync")) in.refuse();
  const Type type = in.take_type();
  const auto choice = [&](std::initializer_list<std::string_view> names) {
    const auto chosen = in.take_one_of(names);
    if (!chosen) in.refuse();
    return *chosen;
  };
  if (in.opcode() == "shfl") {
    constexpr Handler shuffles[] = {shuffle<up>, shuffle<down>, shuffle<butterfly>,
                                    shuffle<indexed>};
    const Handler compute = shuffles[choice({"up", "down", "bfly", "idx"})];
    emit_meeting(in, compute, b32, in.source(1, b32), in.source(2, b32), in.source(3, b32));
  } else if (in.opcode() == "vote") {
    constexpr Handler votes[] = {vote<all>, vote<any>, vote<uniform>, vote<ballot>};
    emit_meeting(in, votes[choice({"all", "any", "uni", "ballot"})], pred, in.source(1, pred));
  } else if (in.opcode() == "match") {
    emit_meeting(in, choice({"any", "all"}) == 0 ? match_any : match_all, type, in.source(1, type));
  } else {
    if (type.is_float()) in.refuse();
    const unsigned operation = choice({"add", "min", "max", "and", "or", "xor"});
    const Handler compute = type.is_signed() ? reduce<std::int32_t> : reduce<uint32_t>;
    emit_meeting(in, compute, b32, in.source(1, b32)).detail = operation;
  }
  emit_results(in, type.is_predicate());
}

}  // namespace

bool decode_collective(Decoder& in) {
  const std::string& opcode = in.opcode();
  if (opcode == "bar" || opcode == "barrier") {
    decode_barrier(in);
  } else if (opcode == "shfl" || opcode == "vote" || opcode == "match" || opcode == "redux") {
    decode_warp_operation(in);
  } else if (opcode == "elect" && in.take("sync")) {
    emit_meeting(in, elect, pred, always);
    emit_results(in, true);
  } else if (opcode == "activemask") {
    in.emit(active_lanes, {in.result(in.take_type())});
  } else {
    return false;
  }
  return true;
}

}  // namespace emu
