#include "checks/checks.hpp"
#include "checks/shadow.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

// What the host writes into managed memory is not seen. So that begins as this word, and is
// unwritten for as long as it has it.
constexpr std::uint32_t poison = 0x7d5b'c3a9;

struct Cell {
  bool is_written = false;
};

// Variables begin as zero, and pinned memory is the host's.
bool is_watched(const Region* region) {
  return region != nullptr && (region->origin == Origin::device || region->origin == Origin::heap ||
                               region->origin == Origin::shared ||
                               (region->origin == Origin::managed && region->name.empty()));
}

bool has_host_written(const Region& region, std::uint64_t offset, std::uint64_t size) {
  if (region.origin != Origin::managed) return false;
  const auto* const words = reinterpret_cast<const std::uint32_t*>(region.data);
  return std::any_of(words + offset / 4, words + (offset + size + 3) / 4,
                     [](std::uint32_t word) { return word != poison; });
}

class Initialization : public Observer {
 public:
  Initialization(Findings& findings, bool poisons_all)
      : findings_(findings), poisons_all_(poisons_all) {}

  void region_freed(const Region& region) override { shadow_.forget(region); }
  void work_begins(const Work& work, bool /*is_awaited*/) override { work_ = work; }

  void host_allocates(const Region& region, const HostCalls& /*calls*/) override {
    // Beyond this, pages that are never used should take no room.
    constexpr std::uint64_t max_poisoned_bytes = 256 << 20;
    if (region.size > max_poisoned_bytes) return;
    if (region.origin == Origin::managed) {
      std::fill_n(reinterpret_cast<std::uint32_t*>(region.data), (region.size + 3) / 4, poison);
    } else if (poisons_all_) {
      std::memset(region.data, poison >> 24, region.size);
    }
  }

  void block_begins(const Block& block) override {
    for (const Region& region : block.shared_regions()) {
      if (region.data != nullptr) shadow_.of(region).clear();
    }
  }

  void transfer(const Transfer& copy) override {
    if (is_watched(copy.target)) mark(*copy.target, copy.target_offset, copy.size, true);
    if (!is_watched(copy.source) || copy.source == copy.target) return;
    const auto pass_on = [&](const Cell& cell, std::uint64_t first, std::uint64_t count) {
      if (cell.is_written || has_host_written(*copy.source, first, count)) return;
      if (copy.kind == Transfer::Kind::library) {
        report({nullptr, work_.calls}, [&] {
          return work_.name + " reads byte " + std::to_string(first) + " of " +
                 copy.source->describe();
        });
      } else if (is_watched(copy.target)) {
        // To copy unwritten bytes is no fault, but they stay unwritten.
        mark(*copy.target, copy.target_offset + first - copy.source_offset, count, false);
      }
    };
    shadow_.of(*copy.source).visit_range(copy.source_offset, copy.size, pass_on);
  }

  void multiplies_unset_fragment(const Warp& warp, const Op& op) override {
    findings_.add("uninitialized", "unset-fragment", {{&op, {}}}, [&] {
      return warp.describe(0) + " gives mma_sync a fragment that was neither loaded nor filled";
    });
  }

  // A read that comes before the copy is for check_async_copies to report.
  void copy_claims(const Access& claim) override { access(claim); }

  void access(const Access& access) override {
    const Region& region = access.region;
    if (!is_watched(&region)) return;
    Cells<Cell>& cells = shadow_.of(region);
    for_each_lane(access.lanes, [&](unsigned lane) {
      const std::uint64_t offset = access.addresses[lane] - region.base;
      // One written byte is enough: a wide load may take a struct's padding with it.
      bool is_known = access.kind == AccessKind::write;
      if (access.kind == AccessKind::read && cells.at(offset).is_written) return;
      cells.visit(offset, access.size, [&](Cell& cell) {
        is_known |= cell.is_written;
        cell.is_written |= access.kind != AccessKind::read;
      });
      if (is_known || has_host_written(region, offset, access.size)) return;
      // CUB loads whole tiles, and then ignores what is past the end.
      if (access.kind == AccessKind::read && is_library_code(access.op)) return;
      report({&access.op, {}}, [&] {
        return access.warp.describe(lane) + " " + verb(access.kind) + " " +
               describe_element(region, access.addresses[lane], access.size);
      });
    });
  }

 private:
  void mark(const Region& region, std::uint64_t offset, std::uint64_t size, bool is_written) {
    shadow_.of(region).visit_range(
        offset, size, [&](Cell& cell, auto /*first*/, auto /*count*/) { cell = {is_written}; });
  }

  template <typename Describe>
  void report(Site site, Describe describe) {
    findings_.add("uninitialized", "uninitialized", {std::move(site)},
                  [&] { return describe() + ", which nothing has written"; });
  }

  Findings& findings_;
  bool poisons_all_;
  Shadow<Cell> shadow_;
  Work work_;
};

}  // namespace

std::unique_ptr<Observer> check_initialization(Findings& findings, bool poisons_all) {
  return std::make_unique<Initialization>(findings, poisons_all);
}

}  // namespace emu
