// What the checks find, and where it goes.
#pragma once

#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "exec/device.hpp"

namespace emu {

// A line of a kernel, or else the host's calls that led here, which the driver turns into a line.
struct Site {
  const Op* op = nullptr;
  HostCalls calls;

  bool operator<(const Site& other) const {
    return std::tie(op, calls) < std::tie(other.op, other.calls);
  }
};

struct Finding {
  // As reports name it, such as "race"; and more exactly, such as "shared-race".
  std::string kind;
  std::string cause;
  std::string message;
  std::vector<Site> sites;
};

class Findings {
 public:
  virtual ~Findings() = default;

  // A fault is told once for its places, and `describe` is not called again.
  template <typename Describe>
  void add(const char* kind, const char* cause, std::vector<Site> sites, Describe describe) {
    if (seen_.emplace(cause, std::set<Site>(sites.begin(), sites.end())).second) {
      tell({kind, cause, describe(), std::move(sites)});
    }
  }

 protected:
  virtual void tell(const Finding& finding) = 0;

 private:
  std::set<std::pair<const char*, std::set<Site>>> seen_;
};

inline const char* verb(AccessKind kind) {
  return kind == AccessKind::read ? "reads" : kind == AccessKind::write ? "writes" : "updates";
}

// Such as "element 5 (of 4 bytes) of the variable table (400 bytes)".
inline std::string describe_element(const Region& region, Address address, unsigned size) {
  const auto offset = static_cast<std::int64_t>(address - region.base);
  const std::string where =
      offset % size == 0 ? std::to_string(size) + "-byte element " + std::to_string(offset / size)
                         : "byte " + std::to_string(offset);
  return where + " of " + region.describe();
}

inline bool is_async_copy(const Op& op) {
  return op.source->opcode == "cp";
}

inline bool is_library_code(const Op& op) {
  return op.module->is_in_toolkit_header(op.source->location);
}

}  // namespace emu
