// The calls by which nvcc's generated code registers itself, as crt/host_runtime.h declares them.
#include "runtime/modules.hpp"

#include "errors.hpp"
#include "ptx/parser.hpp"
#include "runtime/context.hpp"

namespace emu {

Modules& modules() {
  static auto* const all = new Modules;
  return *all;
}

Program& Unit::load(Device& device) {
  if (ptx == nullptr) throw Unsupported("device code that was not built for the emulator");
  if (!program) {
    program = std::make_unique<Program>(parse_ptx(ptx), device);
    for (const auto& [name, pointer] : managed) {
      if (const Region* region = program->variable(name)) *pointer = region->data;
    }
  }
  return *program;
}

}  // namespace emu

using emu::modules;
using emu::Unit;

// NOLINTBEGIN(bugprone-reserved-identifier): the names are the toolkit's.
extern "C" {

// The binary is only a key: nothing of it is read.
void clinic_emulator_add_ptx(const void* binary, const char* ptx) {
  modules().units[binary].ptx = ptx;
}

Unit* __cudaRegisterFatBinary(const void* binary) {
  return &modules().units[binary];
}

void __cudaRegisterFatBinaryEnd(Unit* /*unit*/) {}

void __cudaUnregisterFatBinary(Unit* /*unit*/) {}

void __cudaRegisterFunction(Unit* unit, const void* host, char* /*device*/, const char* name) {
  modules().kernels.try_emplace(host, emu::Symbol{unit, name});
}

void __cudaRegisterVar(Unit* unit, const void* host, char* /*device*/, const char* name) {
  modules().variables.try_emplace(host, emu::Symbol{unit, name});
}

void __cudaRegisterManagedVar(Unit* unit, void** host, char* /*device*/, const char* name) {
  unit->managed[name] = host;
}

char __cudaInitModule(Unit* unit) {
  emu::call([&](emu::Context& context) {
    unit->load(context.device);
    return cudaSuccess;
  });
  return 1;
}
}
// NOLINTEND(bugprone-reserved-identifier)
