#include "runtime/log.hpp"

#include <execinfo.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace emu {
namespace {

constexpr int max_calls = 32;

std::string quoted(const std::string& text) {
  std::string result = "\"";
  for (const unsigned char each : text) {
    if (each == '"' || each == '\\') result += '\\';
    result += each < ' ' ? ' ' : static_cast<char>(each);
  }
  return result + '"';
}

void append(const std::string& line) {
  const char* const path = std::getenv("CLINIC_EMULATOR_LOG");
  std::ofstream(path == nullptr ? "/dev/stderr" : path, std::ios::app) << line << '\n';
}

std::string to_json(const Site& site) {
  if (site.op != nullptr) {
    const Place place = site.op->place();
    return "{\"file\":" + quoted(place.file) + ",\"line\":" + std::to_string(place.line) + "}";
  }
  std::string calls;
  for (void* const address : site.calls) {
    calls += (calls.empty() ? "" : ",") + std::to_string(reinterpret_cast<Address>(address));
  }
  return "{\"calls\":[" + calls + "]}";
}

}  // namespace

void Log::tell(const Finding& finding) {
  std::string sites;
  for (const Site& site : finding.sites) sites += (sites.empty() ? "" : ",") + to_json(site);
  append("{\"kind\":" + quoted(finding.kind) + ",\"cause\":" + quoted(finding.cause) +
         ",\"message\":" + quoted(finding.message) + ",\"sites\":[" + sites + "]}");
}

void stop_as_unsupported(const std::string& what) {
  append(R"({"kind":"unsupported","message":)" + quoted(what) + "}");
  std::fflush(nullptr);
  std::_Exit(3);
}

HostCalls host_calls() {
  HostCalls calls(max_calls);
  calls.resize(backtrace(calls.data(), max_calls));
  return calls;
}

}  // namespace emu

// The driver links every CUDA function that is missing here to a call of this.
extern "C" void clinic_emulator_lacks(const char* name) {
  emu::stop_as_unsupported(name);
}
