// PTX's fundamental types and state spaces.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace emu {

enum class Family : std::uint8_t { predicate, bits, unsigned_integer, signed_integer, ieee, brain };

struct Type {
  Family family = Family::bits;
  // In bytes, of the whole: 4 for f16x2.
  unsigned size = 0;
  bool is_pair = false;

  bool is_signed() const { return family == Family::signed_integer; }
  bool is_float() const { return family == Family::ieee || family == Family::brain; }
  bool is_predicate() const { return family == Family::predicate; }
  bool is_half() const { return is_float() && (size == 2 || is_pair); }
};

inline constexpr Type pred{Family::predicate, 0};
inline constexpr Type b16{Family::bits, 2};
inline constexpr Type b32{Family::bits, 4};
inline constexpr Type b64{Family::bits, 8};
inline constexpr Type f32{Family::ieee, 4};
inline constexpr Type f64{Family::ieee, 8};

enum class Space : std::uint8_t { generic, global, constant, shared, local, param };

// Names are without their dot.
std::optional<Type> type_named(std::string_view name);
std::optional<Space> space_named(std::string_view name);

}  // namespace emu
