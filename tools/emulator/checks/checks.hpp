// Each check watches events, and knows of no other.
#pragma once

#include <memory>

#include "checks/findings.hpp"

namespace emu {

// Out of bounds, use after free and misalignment.
std::unique_ptr<Observer> check_addresses(Findings& findings);
// With `poisons_all` no new memory is zero, so that an answer which counts on that is wrong.
std::unique_ptr<Observer> check_initialization(Findings& findings, bool poisons_all);
// Between the threads of one launch.
std::unique_ptr<Observer> check_races(Findings& findings);
// Uses of shared memory that an asynchronous copy has yet to write.
std::unique_ptr<Observer> check_async_copies(Findings& findings);
// Between launches, copies and the host.
std::unique_ptr<Observer> check_waits(Findings& findings);
// Barriers, masks, and kernels that cannot end.
std::unique_ptr<Observer> check_barriers(Findings& findings);
std::unique_ptr<Observer> check_shuffles(Findings& findings);
// Leaks, and what else is left undone when the program ends.
std::unique_ptr<Observer> check_loose_ends(Findings& findings);

inline std::vector<std::unique_ptr<Observer>> all_checks(Findings& findings, bool poisons_all) {
  std::vector<std::unique_ptr<Observer>> checks;
  checks.push_back(check_initialization(findings, poisons_all));
  for (const auto make : {check_addresses, check_races, check_async_copies, check_waits,
                          check_barriers, check_shuffles, check_loose_ends}) {
    checks.push_back(make(findings));
  }
  return checks;
}

// Changes every byte that the device has computed, as it reaches the host. What the program still
// gets right then did not come from the device.
std::unique_ptr<Observer> spoil_results(Device& device);

}  // namespace emu
