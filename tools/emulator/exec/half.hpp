// The two 16-bit formats: IEEE's half, with 10 bits of fraction, and bfloat16, with 7.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace emu {

template <int fraction_bits>
struct SmallFloat {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr unsigned one = 1U << fraction_bits;
  static constexpr unsigned infinity = 0x7fff & ~(one - 1);

  static double widen(std::uint16_t bits) {
    const unsigned magnitude = bits & 0x7fffU;
    const int exponent = static_cast<int>(magnitude >> fraction_bits);
    const unsigned digits = (magnitude & (one - 1)) | (exponent == 0 ? 0 : one);
    double value = std::ldexp(digits, std::max(exponent, 1) - bias - fraction_bits);
    if (magnitude == infinity) value = std::numeric_limits<double>::infinity();
    if (magnitude > infinity) value = std::numeric_limits<double>::quiet_NaN();
    return magnitude == bits ? value : -value;
  }

  // In the current rounding mode.
  static std::uint16_t narrow(double value) {
    if (std::isnan(value)) return 0x7fff;
    const unsigned sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return sign | infinity;
    const int exponent = std::clamp(value == 0 ? -bias : std::ilogb(value), 1 - bias, bias);
    // Past the largest number, a fraction still lets the mode choose between that and infinity.
    const double scaled = std::ldexp(value, fraction_bits - exponent);
    const double limit = 2 * one - 0.25;
    const auto digits =
        static_cast<unsigned>(std::fabs(std::nearbyint(std::clamp(scaled, -limit, limit))));
    return sign | (((exponent + bias - 1) << fraction_bits) + digits);
  }
};

using Half = SmallFloat<10>;
using Brain = SmallFloat<7>;

}  // namespace emu
