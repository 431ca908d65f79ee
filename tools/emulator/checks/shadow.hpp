// A check's own state for the bytes of every region.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "memory/memory.hpp"

namespace emu {

// One cell stands for several bytes, until an access tells them apart.
template <typename Cell>
class Cells {
 public:
  explicit Cells(std::uint64_t bytes) : cells_((bytes >> shift_) + 1) {}

  template <typename Visit>
  void visit(std::uint64_t offset, std::uint64_t size, Visit visit) {
    while (((offset | size) & ((1U << shift_) - 1)) != 0) split();
    for (std::uint64_t at = offset >> shift_; at < (offset + size) >> shift_; ++at)
      visit(cells_[at]);
  }

  const Cell& at(std::uint64_t offset) const { return cells_[offset >> shift_]; }
  void clear() { std::fill(cells_.begin(), cells_.end(), Cell{}); }

 private:
  void split() {
    std::vector<Cell> finer(2 * cells_.size());
    for (std::size_t at = 0; at < finer.size(); ++at) finer[at] = cells_[at / 2];
    cells_ = std::move(finer);
    --shift_;
  }

  unsigned shift_ = 4;
  std::vector<Cell> cells_;
};

template <typename Cell>
class Shadow {
 public:
  Cells<Cell>& of(const Region& region) {
    return regions_.try_emplace(region.id, region.size).first->second;
  }
  void forget(const Region& region) { regions_.erase(region.id); }

 private:
  std::unordered_map<std::uint32_t, Cells<Cell>> regions_;
};

}  // namespace emu
