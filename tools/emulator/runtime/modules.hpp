// The program's kernels and variables, by the host addresses that stand for them.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>

#include "exec/program.hpp"

namespace emu {

// One .cu file. It is parsed when it is first used.
struct Unit {
  const char* ptx = nullptr;
  std::unique_ptr<Program> program;
  // Where the host keeps its pointer to each __managed__ variable.
  std::map<std::string, void**> managed;

  Program& load(Device& device);
};

struct Symbol {
  Unit* unit = nullptr;
  std::string name;
  // Of a kernel, if it has asked for more than the usual.
  int max_dynamic_shared_bytes = 0;
};

struct Modules {
  std::map<const void*, Unit> units;
  std::map<const void*, Symbol> kernels;
  std::map<const void*, Symbol> variables;
};

Modules& modules();

}  // namespace emu
