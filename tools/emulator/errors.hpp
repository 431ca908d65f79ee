// The ways in which emulation stops.
#pragma once

#include <stdexcept>
#include <string>

namespace emu {

// The program needs something that the emulator lacks. That is never the program's fault.
struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct SyntaxError : std::runtime_error {
  SyntaxError(int line, const std::string& problem)
      : std::runtime_error("line " + std::to_string(line) + " of the PTX: " + problem) {}
};

// A kernel ends as it would on a GPU, with an error that stays.
enum class KernelFault { illegal_address, misaligned_address, assertion, trap, timeout };

}  // namespace emu
