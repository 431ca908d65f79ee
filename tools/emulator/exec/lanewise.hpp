// Making a handler of a function on one lane's values.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "exec/warp.hpp"

namespace emu {

// A register as its handler reads it. bool is a predicate.
template <typename T>
class Reader {
 public:
  Reader(const Warp& warp, Slot slot) : values_(warp.values<T>(slot)) {}
  T operator[](unsigned lane) const { return values_[lane]; }

 private:
  const T* values_;
};

template <>
class Reader<bool> {
 public:
  Reader(const Warp& warp, Slot slot) : mask_(warp.predicate(slot)) {}
  bool operator[](unsigned lane) const { return (mask_ >> lane & 1) != 0; }

 private:
  Mask mask_;
};

inline void assign_predicate(Mask& predicate, Mask lanes, Mask values) {
  predicate = (predicate & ~lanes) | (values & lanes);
}

// `value_of` is asked for every lane, so that the loop has no branch. It must take any values.
template <typename T, typename ValueOf>
[[gnu::always_inline]] inline void assign(Warp& warp, Slot slot, Mask lanes, ValueOf value_of) {
  if constexpr (std::is_same_v<T, bool>) {
    Mask values = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane) values |= Mask{value_of(lane)} << lane;
    assign_predicate(warp.predicate(slot), lanes, values);
  } else {
    Lanes<T> values;
    for (unsigned lane = 0; lane < warp_size; ++lane) values[lane] = static_cast<T>(value_of(lane));
    T* const target = warp.values<T>(slot);
    if (lanes == all_lanes) {
      std::memcpy(target, values.data(), sizeof values);
    } else {
      for_each_lane(lanes, [&](unsigned lane) { target[lane] = values[lane]; });
    }
  }
}

template <auto function, typename Result, typename... Sources, std::size_t... index>
[[gnu::always_inline]] inline void apply(Warp& warp, const Op& op, Mask lanes,
                                         Result (* /*unused*/)(Sources...),
                                         std::index_sequence<index...> /*unused*/) {
  const auto each_lane = [&](Reader<Sources>... sources) {
    assign<Result>(warp, op.slots[0], lanes,
                   [&](unsigned lane) { return function(sources[lane]...); });
  };
  each_lane(Reader<Sources>(warp, op.slots[index + 1])...);
}

template <typename Result, typename... Sources>
constexpr auto sources_of(Result (* /*unused*/)(Sources...)) {
  return std::index_sequence_for<Sources...>();
}

// slots[0] = function(slots[1], slots[2], ...)
template <auto function>
void lanewise(Warp& warp, const Op& op, Mask lanes) {
  apply<function>(warp, op, lanes, function, sources_of(function));
}

// Each of these calls `choose` with a value of the C++ type for `type`, or else returns null.

template <typename Choose>
Handler for_bits(Type type, Choose choose) {
  if (type.size == 2) return choose(std::uint16_t{});
  if (type.size == 4) return choose(std::uint32_t{});
  return type.size == 8 ? choose(std::uint64_t{}) : nullptr;
}

template <typename Choose>
Handler for_integer(Type type, Choose choose) {
  if (type.is_float()) return nullptr;
  if (!type.is_signed()) return for_bits(type, choose);
  if (type.size == 2) return choose(std::int16_t{});
  if (type.size == 4) return choose(std::int32_t{});
  return type.size == 8 ? choose(std::int64_t{}) : nullptr;
}

template <typename Choose>
Handler for_any_bits(Type type, Choose choose) {
  return type.size == 1 ? choose(std::uint8_t{}) : for_bits(type, choose);
}

template <typename Choose>
Handler for_any_integer(Type type, Choose choose) {
  if (type.size != 1) return for_integer(type, choose);
  return type.is_signed() ? choose(std::int8_t{}) : choose(std::uint8_t{});
}

template <typename Choose>
Handler for_float(Type type, Choose choose) {
  if (!type.is_float() || type.is_half()) return nullptr;
  return type.size == 4 ? choose(float{}) : choose(double{});
}

template <typename T>
T same(T value) {
  return value;
}

}  // namespace emu

// The handler of a function template, for the C++ type that `selector` gives.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a template.
#define EMU_LANEWISE(selector, type, function)         \
  selector(type, [](auto value) -> ::emu::Handler {    \
    return ::emu::lanewise<function<decltype(value)>>; \
  })
// NOLINTEND(bugprone-macro-parentheses)
