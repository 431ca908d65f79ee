// A function as the interpreter runs it. All decoding is done: an op is a handler and offsets.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "ptx/module.hpp"

namespace emu {

inline constexpr unsigned warp_size = 32;

// A bit for each lane.
using Mask = std::uint32_t;
inline constexpr Mask all_lanes = ~Mask{0};

template <typename T>
using Lanes = std::array<T, warp_size>;

// What a register holds until an instruction sets it. It is NaN in every floating-point type.
inline constexpr std::uint32_t unset_word = 0x7ffd'7ffd;

// A table, since loops that read it become vector instructions.
inline constexpr Lanes<Mask> lane_bit = [] {
  Lanes<Mask> bits{};
  for (unsigned lane = 0; lane < warp_size; ++lane) bits[lane] = Mask{1} << lane;
  return bits;
}();

template <typename Test>
[[gnu::always_inline]] inline Mask lanes_where(Test test) {
  Mask lanes = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    lanes |= lane_bit[lane] & (0 - static_cast<Mask>(test(lane)));
  return lanes;
}

inline unsigned first_lane(Mask lanes) {
  return __builtin_ctz(lanes);
}

template <typename Visit>
void for_each_lane(Mask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(first_lane(lanes));
}

// NOLINTBEGIN(bugprone-sizeof-expression): the runtime's handles are pointers.
template <typename To, typename From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}
// NOLINTEND(bugprone-sizeof-expression)

// The offset of a register in its frame. A register has its 32 values side by side, so that a loop
// over them becomes vector instructions; a predicate is one Mask. Constants are registers too.
using Slot = std::uint32_t;
inline constexpr Slot always = 0;

// The threads for which an atomic or a fence holds.
enum class Reach : std::uint8_t { block, cluster, device };

// How an access or a fence takes part in the memory model.
struct Ordering {
  // Atomic, volatile or relaxed: such accesses do not race with each other.
  bool is_strong = false;
  bool is_volatile = false;
  // A volatile load whose value nothing tests. It cannot be waiting for it, so it needs an order.
  bool takes_data = false;
  bool releases = false;
  Reach reach = Reach::device;
};

class Warp;
struct Op;
struct Code;
using Handler = void (*)(Warp&, const Op&, Mask);

// How often a warp has come to an op, and with how many threads in all.
struct Tally {
  std::uint64_t runs = 0;
  std::uint64_t threads = 0;
};

struct Op {
  Handler run = nullptr;
  Slot guard = always;
  Mask guard_flip = 0;
  std::array<Slot, 8> slots{};
  // What else the handler needs: an address's offset, a branch's target, or a variant.
  std::int64_t detail = 0;
  // Until the function is decoded, the target is the index of an instruction.
  bool is_branch = false;
  // An ld, and not a texture's fetch or a built-in function's read.
  bool is_load = false;
  // The elements of a vector.
  std::uint8_t count = 1;
  Space space = Space::generic;
  Ordering ordering;
  // For a handler that wraps another.
  Handler inner = nullptr;
  const Instruction* source = nullptr;
  const Module* module = nullptr;
  // Kept here because an event for each instruction would cost more than running it.
  mutable Tally tally;

  Place place() const { return module->place_of(*source); }
};

// A parameter or a result, in the frame's part of each thread's stack.
struct StackSlot {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

struct Call {
  std::vector<StackSlot> results;
  std::vector<StackSlot> arguments;
};

// A matrix that is spread over a warp's registers.
struct Fragment {
  std::vector<Slot> registers;
  Type element;
  unsigned rows = 0;
  unsigned columns = 0;
  // How a load or a store finds it in memory.
  bool is_by_columns = false;
  std::int64_t offset = 0;
};

class Program;

struct Code {
  Program* program = nullptr;
  const Function* function = nullptr;
  std::vector<Op> ops;
  // What a new frame's registers hold.
  std::vector<std::byte> registers;
  std::uint32_t stack_size = 0;
  // On a GPU, as ptxas has laid it out.
  unsigned register_count = 0;
  unsigned frame_bytes = 0;
  unsigned spill_bytes = 0;
  bool has_contractions = false;
  // Of a kernel, the arguments are places in the launch's parameters.
  Call signature;
  // Ops name these by index.
  std::vector<Call> calls;
  std::vector<std::vector<std::uint32_t>> jump_tables;
  std::vector<Fragment> fragments;
  std::vector<std::string> unsupported;
};

}  // namespace emu
