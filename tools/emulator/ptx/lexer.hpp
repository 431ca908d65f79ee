// PTX text as tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ptx/module.hpp"

namespace emu {

// A token is a directive (.reg), a word (ld.global.f32, %tid.x), a number, a string with its
// quotes, or one character. At the end it is empty.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) { advance(); }

  std::string_view peek() const { return token_; }
  bool at_end() const { return token_.empty(); }
  bool at_number() const;
  bool at_directive() const { return token_.size() > 1 && token_[0] == '.'; }

  std::string_view take();
  bool take_if(std::string_view token);
  void expect(std::string_view token);
  std::string word();
  // With any minus sign before it.
  Operand number();
  std::uint64_t count(std::uint64_t limit);

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  void advance();
  void skip_space();

  std::string_view text_;
  std::string_view token_;
  std::size_t position_ = 0;
  int line_ = 1;
};

}  // namespace emu
