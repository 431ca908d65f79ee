#include <algorithm>
#include <sstream>

#include "checks/checks.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

std::string first_of(const Waiters& waiters) {
  return waiters.warp->describe(first_lane(waiters.lanes));
}

class Barriers : public Observer {
 public:
  explicit Barriers(Findings& findings) : findings_(findings) {}

  // Only __syncthreads, which is `bar`, must be the same one for all threads.
  void barrier_opens(const Block& block, const std::vector<Waiters>& waiters) override {
    const Waiters& first = waiters.front();
    note_absent(block, waiters);
    for (const Waiters& other : waiters) {
      if (other.op == first.op || other.op->source->opcode != "bar") continue;
      if (other.op->place().line == first.op->place().line) continue;
      return findings_.add("barrier", "divergent-barrier", {{first.op, {}}, {other.op, {}}}, [&] {
        return first_of(first) + " and " + first_of(other) + " wait at different barriers";
      });
    }
  }

  void not_in_own_mask(const Warp& warp, const Op& op, unsigned lane, Mask mask) override {
    findings_.add("barrier", "wrong-mask", {{&op, {}}}, [&] {
      std::ostringstream text;
      text << warp.describe(lane) << " is not in the mask 0x" << std::hex << mask
           << " that it gives";
      return text.str();
    });
  }

  void warp_disagrees(const Warp& warp, const Op& op, unsigned lane, const char* what) override {
    findings_.add("barrier", "divergent-wmma", {{&op, {}}},
                  [&] { return warp.describe(lane) + " " + what; });
  }

  void block_stuck(const Block& /*block*/, const std::vector<Waiters>& waiters) override {
    const auto in_warp = std::find_if(waiters.begin(), waiters.end(),
                                      [](const Waiters& each) { return !each.is_at_barrier; });
    const Waiters& first = in_warp == waiters.end() ? waiters.front() : *in_warp;
    const auto other = std::find_if(waiters.begin(), waiters.end(), [&](const Waiters& each) {
      return each.op != first.op && (first.is_at_barrier || each.warp == first.warp);
    });
    std::vector<Site> sites{{first.op, {}}};
    if (other != waiters.end()) sites.push_back({other->op, {}});
    findings_.add("deadlock", first.is_at_barrier ? "divergent-barrier" : "wrong-mask", sites, [&] {
      return first_of(first) + " waits for threads that never come" +
             (other == waiters.end() ? "" : ": " + first_of(*other) + " waits elsewhere");
    });
  }

  void out_of_budget(const Warp& warp, const Op& op, unsigned lane) override {
    findings_.add("deadlock", "endless", {{&op, {}}}, [&] {
      return warp.describe(lane) +
             " seems to be in an endless loop: no block has ended within the budget of " +
             std::to_string(warp.device().budget) + " instructions";
    });
  }

 private:
  // A return before a barrier is usual, and a way round one is a bug. PTX does not tell the two
  // apart, so the driver looks at the source.
  void note_absent(const Block& block, const std::vector<Waiters>& waiters) {
    const std::uint64_t threads = block.launch().shape().block.volume();
    std::uint64_t present = 0;
    for (const Waiters& each : waiters) present += __builtin_popcount(each.lanes);
    if (present == threads) return;
    findings_.add("barrier", "skipped-barrier", {{waiters.front().op, {}}}, [&] {
      return first_of(waiters.front()) + " waits at a barrier that only " +
             std::to_string(present) + " of the block's " + std::to_string(threads) +
             " threads reach";
    });
  }

  Findings& findings_;
};

}  // namespace

std::unique_ptr<Observer> check_barriers(Findings& findings) {
  return std::make_unique<Barriers>(findings);
}

}  // namespace emu
