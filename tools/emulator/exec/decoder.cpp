#include "exec/decoder.hpp"

#include <algorithm>

#include "errors.hpp"
#include "exec/lanewise.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

constexpr std::uint64_t max_frame_bytes = 512 << 10;

void unsupported(Warp& warp, const Op& op, Mask /*lanes*/) {
  const Place place = op.place();
  const std::string at =
      place.line == 0 ? "" : " at " + place.file + ":" + std::to_string(place.line);
  throw Unsupported(warp.frame().code->unsupported[op.detail] + at);
}

void fall_off_the_end(Warp& warp, const Op& /*op*/, Mask lanes) {
  warp.return_from_call(lanes);
}

void stack_address(Warp& warp, const Op& op, Mask lanes) {
  assign<Address>(warp, op.slots[0], lanes,
                  [&](unsigned) { return warp.frame().stack_base + op.detail; });
}

Address sum(Address a, Address b) {
  return a + b;
}

bool invert(bool value) {
  return !value;
}

}  // namespace

Code decode(Program& program, const Function& function) {
  return Decoder(program, function).finish();
}

Decoder::Decoder(Program& program, const Function& function) : function_(function) {
  code_.program = &program;
  code_.function = &function;
  constant(1, pred);  // The slot `always`.
  for (const Type type : function.registers) {
    registers_.push_back(
        allocate(type.is_predicate() ? sizeof(Mask) : std::size_t{type.size} * warp_size));
    if (type.is_predicate()) continue;
    // Zeros would hide a variable that has no initializer.
    for (std::size_t at = registers_.back(); at < code_.registers.size(); at += sizeof unset_word)
      std::memcpy(&code_.registers[at], &unset_word, sizeof unset_word);
  }

  std::uint64_t stack = 0;
  std::uint64_t parameters = 0;
  for (std::uint32_t index = 0; index < function.variables.size(); ++index) {
    const Variable& variable = function.variables[index];
    std::uint64_t& end =
        function.is_kernel && index < function.parameters.size() ? parameters : stack;
    const std::uint64_t start =
        (end + variable.alignment - 1) / variable.alignment * variable.alignment;
    if (variable.space == Space::local || variable.space == Space::param)
      end = start + variable.size;
    if (end > max_frame_bytes) throw Unsupported("a function with so much local memory");
    variables_.push_back(
        {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(variable.size)});
  }
  code_.stack_size = (stack + 15) / 16 * 16;
  for (const auto index : function.results) code_.signature.results.push_back(variables_[index]);
  for (const auto index : function.parameters)
    code_.signature.arguments.push_back(variables_[index]);
}

Code Decoder::finish() {
  for (const Instruction& instruction : function_.instructions) {
    first_ops_.push_back(code_.ops.size());
    try {
      decode(instruction);
    } catch (const Unsupported& lack) {
      code_.ops.resize(first_ops_.back());
      emit(unsupported, {}).detail = static_cast<std::int64_t>(code_.unsupported.size());
      code_.unsupported.emplace_back(lack.what());
    }
  }
  static const Instruction end;
  first_ops_.push_back(code_.ops.size());
  instruction_ = &end;
  emit(fall_off_the_end, {});
  resolve_branches();
  return std::move(code_);
}

void Decoder::decode(const Instruction& instruction) {
  instruction_ = &instruction;
  modifiers_ = instruction.modifiers;
  temporaries_used_ = 0;
  afterwards_.clear();
  if (opcode() == "nop") return;
  const bool is_known = decode_texture(*this) || decode_async_copy(*this) || decode_memory(*this) ||
                        decode_move(*this) || decode_control(*this) || decode_cluster(*this) ||
                        decode_collective(*this) || decode_matrix(*this) ||
                        decode_conversion(*this) || decode_comparison(*this) ||
                        decode_float(*this) || decode_bytewise(*this) || decode_integer(*this);
  if (!is_known || !modifiers_.empty()) refuse();
  for (const auto& step : afterwards_) step();
}

void Decoder::resolve_branches() {
  for (Op& op : code_.ops) {
    if (op.is_branch) op.detail = first_ops_[op.detail];
  }
  for (auto& table : code_.jump_tables) {
    for (std::uint32_t& target : table) target = first_ops_[target];
  }
}

void Decoder::refuse() const {
  throw Unsupported("the instruction " + instruction_->spelling());
}

bool Decoder::has(std::string_view modifier) const {
  return std::find(modifiers_.begin(), modifiers_.end(), modifier) != modifiers_.end();
}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::find(modifiers_.begin(), modifiers_.end(), modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<unsigned> Decoder::take_one_of(std::initializer_list<std::string_view> modifiers) {
  for (const std::string_view& each : modifiers) {
    if (take(each)) return &each - modifiers.begin();
  }
  return std::nullopt;
}

std::optional<Type> Decoder::peek_type() const {
  for (const std::string& each : modifiers_) {
    if (const auto type = type_named(each)) return type;
  }
  return std::nullopt;
}

Type Decoder::take_type() {
  for (const std::string& each : modifiers_) {
    if (const auto type = type_named(each); type && take(std::string(each))) return *type;
  }
  refuse();
}

std::optional<Space> Decoder::take_space() {
  for (const std::string& each : modifiers_) {
    if (const auto space = space_named(each); space && take(std::string(each))) return space;
  }
  return std::nullopt;
}

const Operand& Decoder::operand(std::size_t index) const {
  if (index >= operand_count()) refuse();
  return instruction_->operands[index];
}

Slot Decoder::allocate(std::size_t bytes) {
  const std::size_t alignment = std::min<std::size_t>(bytes, 32);
  const std::size_t start = (code_.registers.size() + alignment - 1) / alignment * alignment;
  code_.registers.resize(start + bytes);
  return start;
}

Slot Decoder::temporary() {
  if (temporaries_used_ == temporaries_.size())
    temporaries_.push_back(allocate(sizeof(Lanes<Address>)));
  return temporaries_[temporaries_used_++];
}

Slot Decoder::carry() {
  if (!carry_) carry_ = allocate(sizeof(Mask));
  return *carry_;
}

Slot Decoder::constant(std::uint64_t bits, Type type) {
  const auto [known, is_new] = constants_.try_emplace({bits, type.size});
  if (!is_new) return known->second;
  const unsigned size = type.is_predicate() ? sizeof(Mask) : type.size;
  const unsigned count = type.is_predicate() ? 1 : warp_size;
  if (type.is_predicate() && bits != 0) bits = all_lanes;
  known->second = allocate(std::size_t{size} * count);
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(&code_.registers[known->second + i * size], &bits, size);
  }
  return known->second;
}

Slot Decoder::source(const Operand& operand, Type type) {
  switch (operand.kind) {
    case Operand::Kind::reg: {
      const Type own = function_.registers[operand.index];
      const Slot slot = registers_[operand.index];
      if (own.is_predicate() != type.is_predicate() || operand.offset != 0) refuse();
      if (operand.negated) return compute(lanewise<invert>, slot);
      return own.size == type.size ? slot
                                   : compute(resize({Family::bits, own.size}, type.size), slot);
    }
    case Operand::Kind::integer:
      if (type.is_float() && operand.bits != 0) refuse();
      [[fallthrough]];
    case Operand::Kind::real:
    case Operand::Kind::single:
      return constant(constant_bits(operand, type), type);
    case Operand::Kind::variable:
    case Operand::Kind::name:
      if (type.is_predicate()) refuse();
      return address_of(operand, type);
    default:
      refuse();
  }
}

Slot Decoder::address_of(const Operand& operand, Type type) {
  if (operand.kind == Operand::Kind::name) {
    if (const auto address = program().address_of(operand.name)) {
      return constant(*address + operand.offset, type);
    }
    if (operand.name == "WARP_SZ") return constant(warp_size, type);
    return special_register(*this, operand.name, type);
  }
  const Variable& variable = function_.variables[operand.index];
  if (variable.space == Space::shared) {
    return constant(program().shared_offset(variable) + operand.offset, type);
  }
  const std::int64_t offset = stack_slot(operand).offset + operand.offset;
  if (!is_in_stack(operand)) return constant(parameter_base + offset, type);
  const Slot address = temporary();
  emit(stack_address, {address}).detail = offset;
  return type.size == 8 ? address : compute(resize(b64, type.size), address);
}

Slot Decoder::address(const Operand& operand) {
  if (operand.kind != Operand::Kind::address || operand.parts.size() != 1) refuse();
  const Slot base = source(operand.parts[0], b64);
  return compute(lanewise<sum>, base, constant(operand.offset, b64));
}

Slot Decoder::result(const Operand& operand, Type type) {
  if (operand.kind == Operand::Kind::name && operand.name == "_") return temporary();
  if (operand.kind != Operand::Kind::reg) refuse();
  const Type own = function_.registers[operand.index];
  const Slot slot = registers_[operand.index];
  if (own.is_predicate() != type.is_predicate() || own.size < type.size) refuse();
  if (own.size == type.size) return slot;
  const Slot narrow = temporary();
  afterwards_.emplace_back([=] { emit(resize(type, own.size), {slot, narrow}); });
  return narrow;
}

Op& Decoder::emit(Handler handler, std::initializer_list<Slot> slots) {
  if (handler == nullptr) refuse();
  Op& op = code_.ops.emplace_back();
  op.run = handler;
  std::copy(slots.begin(), slots.end(), op.slots.begin());
  op.source = instruction_;
  op.module = &program().module();
  for (const Operand& guard : instruction_->guard) {
    if (guard.kind == Operand::Kind::reg) op.guard = registers_[guard.index];
    op.guard_flip = guard.negated ? all_lanes : 0;
  }
  return op;
}

Slot Decoder::compute(Handler handler, Slot a, Slot b, Slot c) {
  const Slot result = temporary();
  emit(handler, {result, a, b, c});
  return result;
}

StackSlot Decoder::stack_slot(const Operand& variable) const {
  if (variable.kind != Operand::Kind::variable) refuse();
  const Space space = function_.variables[variable.index].space;
  if (space != Space::local && space != Space::param) refuse();
  return variables_[variable.index];
}

bool Decoder::is_in_stack(const Operand& operand) const {
  if (operand.kind != Operand::Kind::variable) return !function_.is_kernel;
  return !function_.is_kernel || operand.index >= function_.parameters.size();
}

std::uint32_t Decoder::label(const std::string& name) const {
  for (int scope = instruction_->scope; scope >= 0; scope = function_.scopes[scope].parent) {
    const auto& labels = function_.scopes[scope].labels;
    if (const auto found = labels.find(name); found != labels.end()) return found->second;
  }
  refuse();
}

const std::vector<std::string>& Decoder::branch_targets(const std::string& name) const {
  for (int scope = instruction_->scope; scope >= 0; scope = function_.scopes[scope].parent) {
    const auto& lists = function_.scopes[scope].branch_targets;
    if (const auto found = lists.find(name); found != lists.end()) return found->second;
  }
  refuse();
}

}  // namespace emu
