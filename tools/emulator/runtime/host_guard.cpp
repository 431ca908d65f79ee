#include "runtime/host_guard.hpp"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>

#include "runtime/log.hpp"
#include "runtime/streams.hpp"

namespace emu {
namespace {

HostGuard* the_guard = nullptr;

void protect(const Region& region, std::uint64_t first, std::uint64_t end, int rights) {
  first -= first % getpagesize();
  mprotect(region.data + first, end - first, rights);
}

AccessKind kind_of_fault([[maybe_unused]] const ucontext_t& context) {
#ifdef __x86_64__
  if ((context.uc_mcontext.gregs[REG_ERR] & 2) != 0) return AccessKind::write;
#endif
  return AccessKind::read;
}

// The fault comes from the program's own load or store, so it holds none of our locks.
void handle_fault(int /*signal*/, siginfo_t* fault, void* context) {
  const AccessKind kind = kind_of_fault(*static_cast<ucontext_t*>(context));
  if (!the_guard->on_fault(reinterpret_cast<Address>(fault->si_addr), kind)) {
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  }
}

}  // namespace

HostGuard::HostGuard(Device& device) : device_(device) {
  the_guard = this;
  struct sigaction action{};
  action.sa_sigaction = handle_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
}

void HostGuard::lower() {
  for (const auto& [region, span] : spans_)
    protect(*region, span.first, span.end, PROT_READ | PROT_WRITE);
}

void HostGuard::raise() {
  for (const auto& [region, span] : spans_)
    protect(*region, span.first, span.end, span.is_written ? PROT_NONE : PROT_READ);
}

void HostGuard::access(const Access& access) {
  if (!access.region.is_host_visible()) return;
  Address lowest = ~Address{0};
  Address highest = 0;
  for_each_lane(access.lanes, [&](unsigned lane) {
    lowest = std::min(lowest, access.addresses[lane]);
    highest = std::max(highest, access.addresses[lane]);
  });
  note(&access.region, lowest - access.region.base, highest + access.size - access.region.base,
       access.kind != AccessKind::read);
}

void HostGuard::transfer(const Transfer& copy) {
  note(copy.source, copy.source_offset, copy.source_offset + copy.size, false);
  note(copy.target, copy.target_offset, copy.target_offset + copy.size, true);
}

void HostGuard::note(const Region* region, std::uint64_t first, std::uint64_t end, bool writes) {
  if (region == nullptr || !region->is_host_visible()) return;
  Span& span = spans_[region];
  span.first = std::min(span.first, first);
  span.end = std::max(span.end, end);
  span.is_written |= writes;
  join(span.clock, work_);
}

void HostGuard::host_has_waited(const Clock& clock) {
  for (auto each = spans_.begin(); each != spans_.end();) {
    each = covers(clock, each->second.clock) ? spans_.erase(each) : std::next(each);
  }
}

bool HostGuard::on_fault(Address address, AccessKind kind) {
  const Region* const region = device_.memory.near(address);
  if (region == nullptr) return false;
  device_.tell(&Observer::host_touches, *region, address, kind, host_calls());
  if (spans_.count(region) == 0) return false;
  protect(*region, address - region->base, address - region->base + 1, PROT_READ | PROT_WRITE);
  return true;
}

}  // namespace emu
