// Sees the host touch memory too early, by taking away the pages that unfinished work has used.
#pragma once

#include <map>
#include <vector>

#include "exec/events.hpp"

namespace emu {

class HostGuard : public Observer {
 public:
  explicit HostGuard(Device& device);

  // The emulator itself may touch them between these two.
  void lower();
  void raise();

  void work_begins(const Work& work) override { work_ = work.clock; }
  void access(const Access& access) override;
  void transfer(const Transfer& copy) override;
  void region_freed(const Region& region) override { spans_.erase(&region); }
  void host_has_waited(const Clock& clock) override;

  // Returns whether the host may try again.
  bool on_fault(Address address, AccessKind kind);

 private:
  struct Span {
    std::uint64_t first = ~0ULL;
    std::uint64_t end = 0;
    bool is_written = false;
    Clock clock;
  };

  void note(const Region* region, std::uint64_t first, std::uint64_t end, bool writes);

  Device& device_;
  Clock work_;
  std::map<const Region*, Span> spans_;
};

}  // namespace emu
