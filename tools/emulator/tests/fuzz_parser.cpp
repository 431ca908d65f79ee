// For libFuzzer: any text is either a module or a SyntaxError.
#include <cstddef>
#include <cstdint>

#include "errors.hpp"
#include "ptx/parser.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    emu::parse_ptx({reinterpret_cast<const char*>(data), size});
  } catch (const emu::SyntaxError&) {
    return 0;
  }
  return 0;
}
