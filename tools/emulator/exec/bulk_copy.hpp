// The Tensor Memory Accelerator's copies from global to shared memory. A copy is made as late as it
// can be, when a thread waits for its mbarrier, so that a missing wait shows.
#pragma once

#include <array>
#include <cstdint>

#include "exec/mbarrier.hpp"
#include "exec/warp.hpp"

namespace emu {

inline constexpr unsigned bulk_alignment = 16;

// What a CUtensorMap holds here. It is opaque to programs, so the layout is our own.
struct TensorMap {
  static constexpr unsigned max_rank = 5;
  static constexpr std::uint64_t valid = 0x7465'6e73'6f72'6d70;

  std::uint64_t mark = valid;
  Address start = 0;
  // In elements, but the strides in bytes.
  std::array<std::uint64_t, max_rank> sizes{};
  std::array<std::uint64_t, max_rank> strides{};
  std::array<std::uint32_t, max_rank> box{};
  std::uint32_t rank = 0;
  std::uint64_t element_size = 0;
};

struct BulkCopy {
  // The thread that began it, to which the checks put it down.
  Warp* warp;
  unsigned lane;
  const Op* op;
  Address target;
  Address barrier_address;
  const Mbarrier* barrier;
  TensorMap map;
  std::array<std::int32_t, TensorMap::max_rank> corner;
};

// A shared or generic address without its rank, if that is the block's own.
Address own_offset(const Block& block, Address address);

// For a thread that tests the mbarrier at this address, with a token or a parity.
void finish_bulk_copies(Block& block, Address barrier_address, std::uint32_t phase, bool is_parity);

}  // namespace emu
