#include "ptx/module.hpp"

namespace emu {

std::string Instruction::spelling() const {
  std::string text = opcode;
  for (const std::string& modifier : modifiers) text += "." + modifier;
  return text;
}

bool Module::is_in_toolkit_header(int location) const {
  if (location < 0) return false;
  const auto file = files.find(locations[location].file);
  // nvcc names its own headers by way of its folder, but gcc shortens that for a system header.
  return file != files.end() && (file->second.find("/bin/../") != std::string::npos ||
                                 file->second.find("/include/cccl/") != std::string::npos ||
                                 file->second.rfind("/usr/include/", 0) == 0);
}

Place Module::place_of(const Instruction& instruction) const {
  int at = instruction.location;
  if (at < 0) return {};
  while (is_in_toolkit_header(at) && locations[at].caller >= 0) at = locations[at].caller;
  const auto file = files.find(locations[at].file);
  return {file == files.end() ? "" : file->second, locations[at].line};
}

}  // namespace emu
