// Each check watches events, and knows of no other.
#pragma once

#include <memory>

#include "checks/findings.hpp"

namespace emu {

// Out of bounds, use after free and misalignment.
std::unique_ptr<Observer> check_addresses(Findings& findings);
std::unique_ptr<Observer> check_initialization(Findings& findings);
// Between the threads of one launch.
std::unique_ptr<Observer> check_races(Findings& findings);
// Between launches, copies and the host.
std::unique_ptr<Observer> check_waits(Findings& findings);
// Barriers, masks, and kernels that cannot end.
std::unique_ptr<Observer> check_barriers(Findings& findings);
// Leaks, and what else is left undone when the program ends.
std::unique_ptr<Observer> check_loose_ends(Findings& findings);

inline std::vector<std::unique_ptr<Observer>> all_checks(Findings& findings) {
  std::vector<std::unique_ptr<Observer>> checks;
  for (const auto make : {check_addresses, check_initialization, check_races, check_waits,
                          check_barriers, check_loose_ends}) {
    checks.push_back(make(findings));
  }
  return checks;
}

}  // namespace emu
