#include <utility>

#include "checks/checks.hpp"
#include "checks/shadow.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

struct Claims {
  const Op* newest = nullptr;
  std::uint32_t count = 0;
};

class AsyncCopies : public Observer {
 public:
  explicit AsyncCopies(Findings& findings) : findings_(findings) {}

  void region_freed(const Region& region) override { claims_.forget(region); }

  void launch_begins(const Launch& /*launch*/) override {
    if (std::exchange(has_copies_, false)) claims_.forget_all();
  }

  void block_begins(const Block& block) override {
    if (!has_copies_) return;
    for (const Region& region : block.shared_regions()) {
      if (region.data != nullptr) claims_.of(region).clear();
    }
  }

  void copy_claims(const Access& claim) override {
    has_copies_ = true;
    change(claim, [&](Claims& cell) { cell = {&claim.op, cell.count + 1}; });
  }

  void access(const Access& access) override {
    if (!has_copies_ || access.region.origin != Origin::shared) return;
    if (is_async_copy(access.op)) {
      change(access, [](Claims& cell) { cell.count -= cell.count != 0 ? 1 : 0; });
      return;
    }
    Cells<Claims>& cells = claims_.of(access.region);
    for_each_lane(access.lanes, [&](unsigned lane) {
      const Op* copy = nullptr;
      bool is_all_claimed = true;
      cells.look(access.addresses[lane] - access.region.base, access.size, [&](const Claims& cell) {
        is_all_claimed &= cell.count != 0;
        if (cell.count != 0) copy = cell.newest;
      });
      // A wide load may take bytes with it that are never used.
      if (access.kind == AccessKind::read ? is_all_claimed : copy != nullptr)
        report(access, lane, *copy);
    });
  }

 private:
  template <typename Change>
  void change(const Access& access, Change change) {
    Cells<Claims>& cells = claims_.of(access.region);
    for_each_lane(access.lanes, [&](unsigned lane) {
      cells.visit(access.addresses[lane] - access.region.base, access.size, change);
    });
  }

  void report(const Access& access, unsigned lane, const Op& copy) {
    const char* const kind = access.kind == AccessKind::write ? "race" : "uninitialized";
    findings_.add(kind, "before-async-copy", {{&access.op, {}}, {&copy, {}}}, [&] {
      return access.warp.describe(lane) + " " + verb(access.kind) + " " +
             describe_element(access.region, access.addresses[lane], access.size) +
             ", before any wait for the asynchronous copy that writes it";
    });
  }

  Findings& findings_;
  // In this launch.
  bool has_copies_ = false;
  Shadow<Claims> claims_;
};

}  // namespace

std::unique_ptr<Observer> check_async_copies(Findings& findings) {
  return std::make_unique<AsyncCopies>(findings);
}

}  // namespace emu
