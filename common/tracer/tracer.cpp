// Usage: LD_AUDIT=../tracer.so CLINIC_CALLS='cuGraphLaunch:cublas*gemm' PROGRAM
//
// Writes lines to the file ../trace: "driver" when the program looks for the driver, "launched"
// once the driver has accepted a kernel from it, "nvtx" when NVTX looks for a tool, and the name
// of each function that matches a pattern in CLINIC_CALLS, once a call of it has succeeded.
//
// A program reaches the driver's functions by linking, by dlsym, or through cuGetProcAddress, as
// the runtime and the maths libraries do. The dynamic loader lets an auditor replace the first two
// (rtld-audit(7)), and so also the third. Nothing here waits for the GPU, so it cannot cure a bug,
// and it needs no part of a toolkit.
#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

namespace {

constexpr std::uint32_t success = 0;
constexpr std::size_t slot_count = 64;
// More than any function of the driver or of the maths libraries has.
constexpr std::size_t argument_count = 28;

using Name = std::array<char, 96>;

// A name has several functions behind it (one for each kind of default stream, for instance), and
// each takes a slot of its own.
struct Slot {
  std::atomic<void*> target{nullptr};
  std::atomic<bool> reported{false};
  Name name{};
};

std::array<Slot, slot_count> slots;
std::string_view patterns;
int trace = -1;

void report(std::string_view line) {
  const iovec parts[] = {{const_cast<char*>(line.data()), line.size()},
                         {const_cast<char*>("\n"), 1}};
  if (writev(trace, parts, 2) < 0) trace = -1;
}

Name terminated(std::string_view text) {
  Name name{};
  std::copy_n(text.begin(), std::min(text.size(), name.size() - 1), name.begin());
  return name;
}

bool is_launch(std::string_view name) {
  return name == "cuLaunchKernel" || name == "cuLaunchKernelEx" ||
         name == "cuLaunchCooperativeKernel" || name == "cuGraphLaunch";
}

bool is_asked_for(const Name& name) {
  for (std::size_t start = 0; start < patterns.size();) {
    const std::size_t end = std::min(patterns.find(':', start), patterns.size());
    const Name pattern = terminated({patterns.data() + start, end - start});
    if (fnmatch(pattern.data(), name.data(), FNM_CASEFOLD) == 0) return true;
    start = end + 1;
  }
  return false;
}

void* watched(std::string_view symbol, void* function);

void succeeded(Slot& slot, void* first, void* second) {
  const std::string_view name = slot.name.data();
  if (name == "cuGetProcAddress") {
    void** const function = static_cast<void**>(second);
    if (first != nullptr && function != nullptr) {
      *function = watched(static_cast<const char*>(first), *function);
    }
  } else if (!slot.reported.exchange(true)) {
    if (is_launch(name)) report("launched");
    report(name);
  }
}

template <std::size_t>
using Word = void*;

// It passes on every register and stack word that an argument can be in, so one relay serves any
// function.
template <std::size_t index, std::size_t... rest>
void* relay(double a, double b, double c, double d, void* first, void* second,
            Word<rest>... words) {
  using Function = void* (*)(double, double, double, double, void*, void*, Word<rest>...);
  const auto function = reinterpret_cast<Function>(slots[index].target.load());
  void* const returned = function(a, b, c, d, first, second, words...);
  const auto status = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(returned));
  if (status == success) succeeded(slots[index], first, second);
  return returned;
}

template <std::size_t index, std::size_t... rest>
void* relay_address(std::index_sequence<rest...> /*unused*/) {
  return reinterpret_cast<void*>(&relay<index, rest...>);
}

template <std::size_t... index>
std::array<void*, slot_count> relay_addresses(std::index_sequence<index...> /*unused*/) {
  return {relay_address<index>(std::make_index_sequence<argument_count - 2>())...};
}

void* watched(std::string_view symbol, void* function) {
  const std::size_t suffix = std::min({symbol.find("_v"), symbol.find("_64"), symbol.find("_pt")});
  const Name name = terminated({symbol.data(), std::min(suffix, symbol.size())});
  const std::string_view plain = name.data();
  const bool wanted = plain == "cuGetProcAddress" || is_launch(plain) || is_asked_for(name);
  if (function == nullptr || !wanted) return function;

  const auto relays = relay_addresses(std::make_index_sequence<slot_count>());
  for (std::size_t i = 0; i < slot_count; ++i) {
    void* taken = nullptr;
    if (function == relays[i]) break;
    if (slots[i].target.compare_exchange_strong(taken, function)) slots[i].name = name;
    if (taken == nullptr || taken == function) return relays[i];
  }
  return function;
}

}  // namespace

extern "C" {

unsigned la_version(unsigned version) {
  trace = open("../trace", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (const char* calls = std::getenv("CLINIC_CALLS")) patterns = calls;
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

char* la_objsearch(const char* name, std::uintptr_t* /*cookie*/, unsigned flag) {
  if (flag == LA_SER_ORIG && std::strstr(name, "libcuda.so") != nullptr) report("driver");
  if (flag == LA_SER_ORIG && std::strcmp(name, "/nonexistent/nvtx") == 0) report("nvtx");
  return const_cast<char*>(name);
}

unsigned la_objopen(link_map* object, Lmid_t /*list*/, std::uintptr_t* /*cookie*/) {
  if (std::strstr(object->l_name, "/libcuda.so") != nullptr) return LA_FLG_BINDTO;
  return LA_FLG_BINDFROM | (std::strstr(object->l_name, "/libcu") != nullptr ? LA_FLG_BINDTO : 0);
}

std::uintptr_t la_symbind64(Elf64_Sym* symbol, unsigned /*index*/, std::uintptr_t* /*from*/,
                            std::uintptr_t* /*to*/, unsigned* /*flags*/, const char* name) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader's interface has addresses as integers.
  return reinterpret_cast<std::uintptr_t>(watched(name, reinterpret_cast<void*>(symbol->st_value)));
}

}  // extern "C"
