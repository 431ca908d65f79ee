#include "checks/checks.hpp"
#include "checks/shadow.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

struct Cell {
  bool is_written = false;
};

// Variables begin as zero, and what the host writes directly is not seen.
bool is_watched(const Region* region) {
  return region != nullptr && (region->origin == Origin::device || region->origin == Origin::heap ||
                               region->origin == Origin::shared);
}

class Initialization : public Observer {
 public:
  explicit Initialization(Findings& findings) : findings_(findings) {}

  void region_freed(const Region& region) override { shadow_.forget(region); }

  void block_begins(const Block& block) override {
    for (const Region& region : block.shared_regions()) {
      if (region.data != nullptr) shadow_.of(region).clear();
    }
  }

  // To copy unwritten bytes is no fault, but they stay unwritten.
  void transfer(const Transfer& copy) override {
    if (!is_watched(copy.target)) return;
    Cells<Cell>& target = shadow_.of(*copy.target);
    target.visit(copy.target_offset, copy.size, [](Cell& cell) { cell.is_written = true; });
    if (!is_watched(copy.source) || copy.source == copy.target) return;
    const Cells<Cell>& source = shadow_.of(*copy.source);
    for (std::uint64_t at = 0; at < copy.size;) {
      const std::uint64_t first = at;
      while (at < copy.size && !source.at(copy.source_offset + at).is_written) ++at;
      if (at == first) {
        ++at;
      } else {
        target.visit(copy.target_offset + first, at - first, [](Cell& cell) { cell = {}; });
      }
    }
  }

  void access(const Access& access) override {
    if (!is_watched(&access.region)) return;
    Cells<Cell>& cells = shadow_.of(access.region);
    for_each_lane(access.lanes, [&](unsigned lane) {
      // One written byte is enough: a wide load may take a struct's padding with it.
      bool is_known = access.kind == AccessKind::write;
      cells.visit(access.addresses[lane] - access.region.base, access.size, [&](Cell& cell) {
        is_known |= cell.is_written;
        cell.is_written |= access.kind != AccessKind::read;
      });
      if (!is_known) report(access, lane);
    });
  }

 private:
  void report(const Access& access, unsigned lane) {
    // CUB loads whole tiles, and then ignores what is past the end.
    if (access.kind == AccessKind::read && is_library_code(access.op)) return;
    findings_.add("uninitialized", "uninitialized", {{&access.op, {}}}, [&] {
      return access.warp.describe(lane) + " " + verb(access.kind) + " " +
             describe_element(access.region, access.addresses[lane], access.size) +
             ", which nothing has written";
    });
  }

  Findings& findings_;
  Shadow<Cell> shadow_;
};

}  // namespace

std::unique_ptr<Observer> check_initialization(Findings& findings) {
  return std::make_unique<Initialization>(findings);
}

}  // namespace emu
