// A module that is linked and loaded: its names have addresses, and its variables their values.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exec/events.hpp"
#include "exec/op.hpp"

namespace emu {

struct SharedVariable {
  std::string name;
  Address offset = 0;
  std::uint64_t size = 0;
};

class Program {
 public:
  // Each __shared__ variable has so many addresses to itself, so that an overrun reaches no other.
  static constexpr Address shared_stride = 1 << 20;

  Program(Module module, Device& device);

  const Module& module() const { return module_; }
  // Decoded on first use. Null if the module only declares it.
  const Code* code(const std::string& name);
  const Function* function_at(Address address) const;
  Region* variable(const std::string& name) const;

  // Of a function or a variable, in its own space.
  std::optional<Address> address_of(const std::string& name);
  Address shared_offset(const Variable& variable);
  // The first is the dynamic one, whose size each launch gives.
  const std::vector<SharedVariable>& shared_variables() const { return shared_; }
  // The bytes of __shared__ variables that the kernel itself names.
  std::uint64_t static_shared_bytes(const Function& kernel) const;

 private:
  void initialize(const Variable& variable);

  Module module_;
  std::map<std::string, std::size_t> functions_;
  std::map<std::string, std::unique_ptr<Code>> code_;
  std::map<std::string, Region*> variables_;
  std::vector<SharedVariable> shared_{{"", shared_stride, 0}};
  std::map<const Variable*, Address> shared_offsets_;
};

// The bits of a constant as that type has them.
std::uint64_t constant_bits(const Operand& number, Type type);

}  // namespace emu
