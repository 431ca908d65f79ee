#include <deque>
#include <map>

#include "checks/checks.hpp"
#include "checks/shadow.hpp"

namespace emu {
namespace {

// One instruction of a launch, or a whole copy.
struct Use {
  const Work* work;
  const Op* op;

  Site site() const { return {op, op == nullptr ? work->calls : HostCalls{}}; }
  bool is_strong() const { return op != nullptr && op->ordering.is_strong; }
  bool is_done_by(const Clock& clock) const {
    return work->stream < clock.size() && work->clock[work->stream] <= clock[work->stream];
  }
};

// The numbers of the last uses, from 1.
struct Cell {
  std::uint32_t write = 0;
  std::uint32_t read = 0;
};

class Waits : public Observer {
 public:
  explicit Waits(Findings& findings) : findings_(findings) {}

  void region_freed(const Region& region) override { shadow_.forget(region); }
  void host_has_waited(const Clock& clock) override { host_ = clock; }

  void work_begins(const Work& work) override {
    works_.push_back(work);
    numbers_.clear();
  }

  void transfer(const Transfer& copy) override {
    if (copy.source != nullptr)
      note(*copy.source, copy.source_offset, copy.size, AccessKind::read, nullptr);
    if (copy.target != nullptr)
      note(*copy.target, copy.target_offset, copy.size, AccessKind::write, nullptr);
  }

  void access(const Access& access) override {
    if (access.region.origin == Origin::shared) return;
    Cells<Cell>& cells = shadow_.of(access.region);
    const std::uint32_t number = number_of(&access.op);
    for_each_lane(access.lanes, [&](unsigned lane) {
      cells.visit(access.addresses[lane] - access.region.base, access.size,
                  [&](Cell& cell) { update(cell, access.region, access.kind, number); });
    });
  }

  void host_touches(const Region& region, Address address, AccessKind kind,
                    const HostCalls& calls) override {
    if (!region.is_host_visible() || region.is_freed || !region.holds(address, 1)) return;
    const Cell& cell = shadow_.of(region).at(address - region.base);
    for (const std::uint32_t number : {cell.write, kind == AccessKind::read ? 0 : cell.read}) {
      if (number == 0) continue;
      const Use& use = uses_[number - 1];
      if (use.is_done_by(host_) || use.is_strong()) continue;
      const char* const cause = use.op == nullptr ? "host-before-copy" : "host-before-kernel";
      return findings_.add("missing-sync", cause, {{nullptr, calls}, use.site()}, [&] {
        return std::string("the host ") + verb(kind) + " byte " +
               std::to_string(address - region.base) + " of " + region.describe() +
               ", and has not waited for " + use.work->name + ", which " +
               (number == cell.write ? "writes" : "reads") + " it";
      });
    }
  }

 private:
  std::uint32_t number_of(const Op* op) {
    const auto [entry, is_new] = numbers_.try_emplace(op, uses_.size() + 1);
    if (is_new) uses_.push_back({&works_.back(), op});
    return entry->second;
  }

  void note(const Region& region, std::uint64_t offset, std::uint64_t size, AccessKind kind,
            const Op* op) {
    const std::uint32_t number = number_of(op);
    shadow_.of(region).visit(offset, size, [&](Cell& cell) { update(cell, region, kind, number); });
  }

  void update(Cell& cell, const Region& region, AccessKind kind, std::uint32_t number) {
    examine(cell.write, "writes", region, kind, number);
    if (kind != AccessKind::read) examine(cell.read, "reads", region, kind, number);
    (kind == AccessKind::read ? cell.read : cell.write) = number;
  }

  void examine(std::uint32_t earlier, const char* did, const Region& region, AccessKind kind,
               std::uint32_t number) {
    if (earlier == 0 || std::pair(earlier, number) == last_reported_) return;
    const Use& first = uses_[earlier - 1];
    const Use& second = uses_[number - 1];
    if (first.is_done_by(second.work->clock) || (first.is_strong() && second.is_strong())) return;
    last_reported_ = {earlier, number};
    findings_.add("missing-sync", "between-streams", {second.site(), first.site()}, [&] {
      return second.work->name + " " + verb(kind) + " " + region.describe() +
             ", and does not wait for " + first.work->name + " in another stream, which " + did +
             " the same bytes";
    });
  }

  Findings& findings_;
  Shadow<Cell> shadow_;
  std::deque<Work> works_;
  std::vector<Use> uses_;
  // Of the present work's uses.
  std::map<const Op*, std::uint32_t> numbers_;
  Clock host_;
  std::pair<std::uint32_t, std::uint32_t> last_reported_;
};

}  // namespace

std::unique_ptr<Observer> check_waits(Findings& findings) {
  return std::make_unique<Waits>(findings);
}

}  // namespace emu
