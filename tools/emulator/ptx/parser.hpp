#pragma once

#include <string_view>

#include "ptx/module.hpp"

namespace emu {

// Throws SyntaxError. Any opcode is read: whether it can be run is for the decoder to say.
Module parse_ptx(std::string_view text);

}  // namespace emu
