// An mbarrier object. PTX leaves open what its 64 bits hold.
#pragma once

#include <cstdint>

#include "exec/op.hpp"

namespace emu {

struct Mbarrier {
  std::uint64_t phase : 3;
  std::uint64_t expected : 20;
  std::uint64_t awaited : 20;
  // Of bulk copies. It is negative if a copy ends before it is expected.
  std::int64_t bytes : 21;

  bool is_past(std::uint32_t token, bool is_parity) const {
    return token != (is_parity ? phase % 2 : phase);
  }

  void end_phase_if_complete() {
    if (awaited != 0 || bytes != 0) return;
    ++phase;
    awaited = expected;
  }
};
static_assert(sizeof(Mbarrier) == 8);

// Whatever scope is written, since another block of the cluster may arrive at it.
inline Ordering mbarrier_ordering(bool releases) {
  return {true, false, false, releases, Reach::cluster};
}

class Decoder;
void decode_mbarrier(Decoder& in);
// cp.async.mbarrier.arrive, once those words are taken.
void decode_copy_arrival(Decoder& in);

}  // namespace emu
