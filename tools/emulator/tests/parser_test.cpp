#include <gtest/gtest.h>

#include <random>

#include "errors.hpp"
#include "tests/kernel.hpp"

namespace emu {
namespace {

TEST(Parser, ReadsAnInstructionInItsParts) {
  const Module module = parse_ptx(as_module("@!%p1 st.global.v2.u32 [%out+-8], {%r0, 0x10};"));
  const std::vector<Instruction>& all = module.functions.at(0).instructions;
  const Instruction& store = all.at(all.size() - 2);
  EXPECT_EQ(module.target, 90);
  EXPECT_EQ(store.spelling(), "st.global.v2.u32");
  EXPECT_TRUE(store.guard.at(0).negated);
  EXPECT_EQ(store.operands.at(0).offset, -8);
  EXPECT_EQ(store.operands.at(1).parts.at(1).bits, 16U);
}

TEST(Parser, NamesTheLineOfAnError) {
  try {
    parse_ptx(".version 8.0\n\n.entry broken( {");
    FAIL();
  } catch (const SyntaxError& error) {
    EXPECT_EQ(std::string(error.what()).rfind("line 3 ", 0), 0U) << error.what();
  }
}

TEST(Parser, ReadsOrRefusesDamagedText) {
  const std::string whole =
      as_module("loop: add.f32 %f0, %f1, 0f3F800000; { .reg .b16 x; } @%p0 bra loop;");
  std::mt19937 random(7);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = whole;
    const std::string piece = whole.substr(random() % whole.size(), random() % 6);
    text.replace(random() % text.size(), random() % 6, piece);
    try {
      parse_ptx(text);
    } catch (const SyntaxError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
  EXPECT_LT(refused, 3000);
}

}  // namespace
}  // namespace emu
