#include "ptx/lexer.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "errors.hpp"

namespace emu {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || c == '%';
}

bool read_digits(std::string_view digits, int base, std::uint64_t& value) {
  const char* const end = digits.data() + digits.size();
  const auto read = std::from_chars(digits.data(), end, value, base);
  return read.ec == std::errc() && read.ptr == end;
}

}  // namespace

void Lexer::skip_space() {
  while (position_ < text_.size()) {
    std::size_t end = position_ + 1;
    if (text_.compare(position_, 2, "//") == 0) {
      end = std::min(text_.find('\n', position_), text_.size());
    } else if (text_.compare(position_, 2, "/*") == 0) {
      end = text_.find("*/", position_ + 2);
      if (end == std::string_view::npos) fail("a comment is never closed");
      end += 2;
    } else if (std::isspace(static_cast<unsigned char>(text_[position_])) == 0) {
      return;
    }
    line_ += static_cast<int>(std::count(text_.begin() + position_, text_.begin() + end, '\n'));
    position_ = end;
  }
}

void Lexer::advance() {
  skip_space();
  const std::size_t start = position_;
  const auto at = [&](std::size_t index) { return index < text_.size() ? text_[index] : '\0'; };
  const char first = at(start);
  position_ = std::min(start + 1, text_.size());
  if (first == '"') {
    position_ = text_.find('"', position_);
    if (position_ == std::string_view::npos) fail("a string is never closed");
    ++position_;
  } else if (first == '.' || is_word_character(first)) {
    const bool is_decimal =
        is_digit(first) && std::isalpha(static_cast<unsigned char>(at(start + 1))) == 0;
    while (true) {
      const char next = at(position_);
      const bool is_exponent_sign =
          is_decimal && (next == '-' || next == '+') && (at(position_ - 1) | ' ') == 'e';
      if (next == ':' && at(position_ + 1) == ':') {
        position_ += 2;
      } else if (is_word_character(next) || (next == '.' && first != '.') || is_exponent_sign) {
        ++position_;
      } else {
        break;
      }
    }
  }
  token_ = text_.substr(start, position_ - start);
}

bool Lexer::at_number() const {
  return !at_end() && (is_digit(token_[0]) || token_ == "-");
}

std::string_view Lexer::take() {
  if (at_end()) fail("it ends too soon");
  const std::string_view taken = token_;
  advance();
  return taken;
}

bool Lexer::take_if(std::string_view token) {
  if (token_ != token) return false;
  advance();
  return true;
}

void Lexer::expect(std::string_view token) {
  if (!take_if(token)) fail("expected '" + std::string(token) + "'");
}

std::string Lexer::word() {
  if (at_end() || at_number() || !is_word_character(token_[0])) fail("expected a name");
  return std::string(take());
}

Operand Lexer::number() {
  const bool is_negative = take_if("-");
  if (at_end() || !is_digit(token_[0])) fail("expected a number");
  std::string_view text = token_;
  const char radix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | ' ') : '\0';
  Operand number;
  bool is_valid = false;
  if (radix == 'f' || radix == 'd') {
    number.kind = radix == 'f' ? Operand::Kind::single : Operand::Kind::real;
    is_valid =
        text.size() == (radix == 'f' ? 10 : 18) && read_digits(text.substr(2), 16, number.bits);
  } else if (radix != 'x' && text.find_first_of(".eE") != std::string_view::npos) {
    const std::string copy(text);
    char* end = nullptr;
    const double value = std::strtod(copy.c_str(), &end);
    number.kind = Operand::Kind::real;
    std::memcpy(&number.bits, &value, sizeof value);
    is_valid = *end == '\0';
  } else {
    if (text.back() == 'U') text.remove_suffix(1);
    const int base = radix == 'x' ? 16 : radix == 'b' ? 2 : text[0] == '0' ? 8 : 10;
    is_valid = read_digits(text.substr(base == 16 || base == 2 ? 2 : 0), base, number.bits);
  }
  if (!is_valid) fail("expected a number");
  advance();
  if (is_negative && number.kind == Operand::Kind::integer) number.bits = 0 - number.bits;
  if (is_negative && number.kind == Operand::Kind::single) number.bits ^= 1ULL << 31;
  if (is_negative && number.kind == Operand::Kind::real) number.bits ^= 1ULL << 63;
  return number;
}

std::uint64_t Lexer::count(std::uint64_t limit) {
  const Operand value = number();
  if (value.kind != Operand::Kind::integer || value.bits > limit) {
    fail("expected a whole number up to " + std::to_string(limit));
  }
  return value.bits;
}

void Lexer::fail(const std::string& problem) const {
  std::string shown(token_.substr(0, 40));
  std::replace_if(shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  throw SyntaxError(line_, problem + (at_end() ? "" : ", at '" + shown + "'"));
}

}  // namespace emu
