// What the checks may ask about asynchronous copies to shared memory.
#pragma once

#include "exec/warp.hpp"

namespace emu {

// Whether a copy that has begun, and that no thread has waited for, will write this byte.
bool awaits_copy(const Block& block, Address shared_address);

}  // namespace emu
