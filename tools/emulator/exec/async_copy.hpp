// What a block remembers of the cp.async copies that an mbarrier waits for.
#pragma once

#include "exec/mbarrier.hpp"
#include "exec/warp.hpp"

namespace emu {

// A cp.async.mbarrier.arrive. It counts at once, but its copies are made only when a thread sees
// that the phase has ended.
struct CopyArrival {
  Warp* warp;
  const Op* op;
  Mask lanes;
  // It stands for the warp's copies with a lower number.
  std::uint64_t copies_begun;
  Address barrier_address;
  const Mbarrier* barrier;
  std::uint32_t phase;
};

void remember_arrival(const CopyArrival& arrival);
// For a thread that tests the mbarrier at this address.
void finish_arrivals(Block& block, Address barrier_address);

}  // namespace emu
