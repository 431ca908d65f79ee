// Usage: LD_AUDIT=./tracer.so PROGRAM
//
// Writes lines to the file `launched`: "driver" when the program looks for the driver, and
// "launched" once the driver has accepted a kernel from it.
//
// Every launch ends in one of a few functions of libcuda. A program reaches them by linking, by
// dlsym, or through cuGetProcAddress, as the runtime and the maths libraries do. The dynamic loader
// lets an auditor replace the first two (rtld-audit(7)), and so also the third. Nothing here waits
// for the GPU, so it cannot cure a fault, and it needs no part of a toolkit.
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace {

constexpr int success = 0;
int record = -1;

void* watched(std::string_view name, void* function);

struct Launch {
  template <typename... Arguments>
  static void succeeded(Arguments... /*unused*/) {
    static std::atomic<bool> written{false};
    if (!written.exchange(true)) written = write(record, "launched\n", 9) > 0;
  }
};

struct Lookup {
  template <typename... Rest>
  static void succeeded(const char* name, void** function, Rest... /*unused*/) {
    if (name != nullptr && function != nullptr) *function = watched(name, *function);
  }
};

// A name has several functions behind it (one for each kind of default stream, for instance), and
// each takes a slot of its own.
template <int slot, typename Observer, typename... Arguments>
struct Relay {
  static constexpr int slots = 8;
  static inline std::atomic<void*> target{nullptr};

  static int call(Arguments... arguments) {
    const int status = reinterpret_cast<int (*)(Arguments...)>(target.load())(arguments...);
    if (status == success) Observer::succeeded(arguments...);
    return status;
  }

  static void* to(void* function) {
    void* const self = reinterpret_cast<void*>(&call);
    void* taken = nullptr;
    if (function == self || target.compare_exchange_strong(taken, function) || taken == function) {
      return self;
    }
    if constexpr (slot + 1 < slots) return Relay<slot + 1, Observer, Arguments...>::to(function);
    return function;
  }
};

template <typename Observer, typename... Arguments>
void* relay(void* function) {
  return Relay<0, Observer, Arguments...>::to(function);
}

// The signatures are cuda.h's, with every handle as void*.
void* watched(std::string_view name, void* function) {
  using U = unsigned;
  using P = void*;
  if (function == nullptr) return function;
  name = name.substr(0, name.find("_ptsz"));
  if (name == "cuLaunchKernel") return relay<Launch, P, U, U, U, U, U, U, U, P, P, P>(function);
  if (name == "cuLaunchKernelEx") return relay<Launch, P, P, P, P>(function);
  if (name == "cuLaunchCooperativeKernel") {
    return relay<Launch, P, U, U, U, U, U, U, U, P, P>(function);
  }
  if (name == "cuGraphLaunch") return relay<Launch, P, P>(function);
  // The first version has no fifth argument, and ignores the register that carries it.
  if (name == "cuGetProcAddress" || name == "cuGetProcAddress_v2") {
    return relay<Lookup, const char*, void**, int, std::uint64_t, P>(function);
  }
  return function;
}

}  // namespace

extern "C" {

unsigned la_version(unsigned version) {
  record = open("launched", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

char* la_objsearch(const char* name, std::uintptr_t* /*cookie*/, unsigned /*flag*/) {
  static std::atomic<bool> written{false};
  if (std::strstr(name, "libcuda.so") != nullptr && !written.exchange(true)) {
    written = write(record, "driver\n", 7) > 0;
  }
  return const_cast<char*>(name);
}

unsigned la_objopen(link_map* object, Lmid_t /*list*/, std::uintptr_t* /*cookie*/) {
  return std::strstr(object->l_name, "libcuda.so") != nullptr ? LA_FLG_BINDTO : LA_FLG_BINDFROM;
}

std::uintptr_t la_symbind64(Elf64_Sym* symbol, unsigned /*index*/, std::uintptr_t* /*from*/,
                            std::uintptr_t* /*to*/, unsigned* /*flags*/, const char* name) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader's interface has addresses as integers.
  return reinterpret_cast<std::uintptr_t>(watched(name, reinterpret_cast<void*>(symbol->st_value)));
}

}  // extern "C"
