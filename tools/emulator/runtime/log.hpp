// What the driver reads: a line of JSON for each finding, written at once, as the program may
// crash.
#pragma once

#include <string>

#include "checks/findings.hpp"

namespace emu {

class Log : public Findings {
 protected:
  void tell(const Finding& finding) override;
};

// Ends the program.
[[noreturn]] void stop_as_unsupported(const std::string& what);

HostCalls host_calls();

}  // namespace emu
