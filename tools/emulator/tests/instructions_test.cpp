#include <gtest/gtest.h>

#include "errors.hpp"
#include "tests/kernel.hpp"

namespace emu {
namespace {

TEST(Instructions, GiveWhatPtxDefinesAtTheEdges) {
  const std::vector<std::pair<std::string, std::uint32_t>> cases{
      {"shl.b32 %r7, 1, 32;", 0},
      {"shr.s32 %r7, -8, 40;", 0xffff'ffff},
      {"mul.hi.u32 %r7, 0xffffffff, 0xffffffff;", 0xffff'fffe},
      {"clz.b32 %r7, 0;", 32},
      {"bmsk.clamp.b32 %r7, 4, 32;", 0xffff'fff0},
      {"brev.b32 %r7, 1;", 0x8000'0000},
      {"bfe.s32 %r7, 0xf0, 4, 4;", 0xffff'ffff},
      {"prmt.b32 %r7, 0x33221100, 0x77665544, 0x7531;", 0x7755'3311},
      {"cvt.rzi.u32.f32 %r7, 0fBF800000;", 0},
      {"cvt.rzi.s32.f32 %r7, 0f7F800000;", 0x7fff'ffff},
      {"cvt.rni.s32.f32 %r7, 0f40200000;", 2},
      {"min.f32 %f0, 0f7FC00000, 0f3F800000; mov.b32 %r7, %f0;", 0x3f80'0000},
  };
  for (const auto& [body, expected] : cases) {
    EXPECT_EQ(TestKernel(body + "st.global.u32 [%out], %r7;").run(1, 1)[0], expected) << body;
  }
}

TEST(Instructions, LanesLeaveALoopAtDifferentTimesAndMeetAgain) {
  const auto values = TestKernel(R"(
    mov.u32 %r3, 0;
    again: add.u32 %r3, %r3, 1; setp.le.u32 %p0, %r3, %thread; @%p0 bra again;
    shfl.sync.bfly.b32 %r4, %r3, 31, 31, -1;
    st.global.u32 [%mine], %r4;)")
                          .run(1, 32);
  for (unsigned lane = 0; lane < warp_size; ++lane) EXPECT_EQ(values[lane], 32 - lane);
}

TEST(Instructions, EachGroupElectsOneOfItsLanes) {
  const auto values = TestKernel(R"(
    setp.lt.u32 %p0, %thread, 5; selp.b32 %r3, 0x1f, 0xffffffe0, %p0;
    elect.sync %r4|%p1, %r3; @%p1 add.u32 %r4, %r4, 100;
    st.global.u32 [%mine], %r4;)")
                          .run(1, 32);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const unsigned leader = lane < 5 ? 0 : 5;
    EXPECT_EQ(values[lane], lane == leader ? leader + 100 : leader);
  }
}

// The budget is a million instructions, which a fast host runs in a few milliseconds.
TEST(Instructions, AWaitForTheClockFitsTheBudgetOnAnyHostAndTakesItsTime) {
  const auto start = std::chrono::steady_clock::now();
  TestKernel(R"(
    mov.u64 %rd0, %globaltimer; add.u64 %rd0, %rd0, 100000000;
    again: mov.u64 %rd1, %globaltimer; setp.lt.u64 %p0, %rd1, %rd0; @%p0 bra again;)")
      .run(1, 1);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(100));
}

TEST(Instructions, AnUnknownOneStopsOnlyARunThatReachesIt) {
  const std::string body = "setp.eq.u32 %p0, %thread, 1; @%p0 frobnicate.b32 %r0, %r1;";
  EXPECT_NO_THROW(TestKernel(body).run(1, 1));
  EXPECT_THROW(TestKernel(body).run(1, 2), Unsupported);
}

}  // namespace
}  // namespace emu
