// WMMA's loads, and bulk copies.
#include <gtest/gtest.h>

#include "tests/kernel.hpp"

namespace emu {
namespace {

Causes causes_of_store(int offset, int stride) {
  return causes_of(
      ".shared .align 32 .b8 matrix[2048]; mov.u32 %r3, 0;"
      "wmma.store.d.sync.aligned.row.m16n16k16.shared.f32 [matrix+" +
          std::to_string(offset) + "], {%r3, %r3, %r3, %r3, %r3, %r3, %r3, %r3}, " +
          std::to_string(stride) + ";",
      1, 32);
}

TEST(Wmma, TheAddressAndTheStrideMustBeAligned) {
  EXPECT_EQ(causes_of_store(32, 20), Causes{});
  EXPECT_EQ(causes_of_store(0, 17), (Causes{"misaligned-tile", "fault"}));
  EXPECT_EQ(causes_of_store(4, 16), (Causes{"misaligned-tile", "fault"}));
  EXPECT_EQ(causes_of_store(16, 16), Causes{"misaligned-tile"});
}

const std::string prepare = R"(st.global.u32 [%mine], %thread; setp.eq.u32 %p0, %thread, 0;
  @%p0 mbarrier.init.shared.b64 [arrival], 1; fence.proxy.async; bar.sync 0;)";
const std::string read_tile = R"(mov.u32 %r3, tile; xor.b32 %r4, %thread, 63;
  mad.lo.u32 %r4, %r4, 4, %r3; ld.shared.u32 %r5, [%r4];)";

std::string fetch(int bytes = 256, int expected = 256) {
  return "@%p0 mbarrier.arrive.expect_tx.shared.b64 _, [arrival], " + std::to_string(expected) +
         "; @%p0 cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [tile], "
         "[%out], " +
         std::to_string(bytes) + ", [arrival];";
}

std::string wait_for(int parity) {
  return "{ again: mbarrier.try_wait.parity.shared.b64 %p1, [arrival], " + std::to_string(parity) +
         "; @!%p1 bra again; }";
}

TEST(BulkCopies, TheBytesArriveWithTheWait) {
  TestKernel kernel(prepare + fetch() + wait_for(0) + read_tile + "st.global.u32 [%mine], %r5;");
  const auto values = kernel.run(1, 64);
  for (std::uint32_t thread = 0; thread < 64; ++thread) EXPECT_EQ(values[thread], 63 - thread);
  EXPECT_EQ(kernel.causes, Causes{});
  EXPECT_EQ(causes_of(prepare + fetch() + "bar.sync 0;" + read_tile, 1, 64),
            Causes{"before-async-copy"});
}

TEST(BulkCopies, TheNextMustNotBeginWhileTheLastTileIsRead) {
  const auto with = [](const std::string& barrier) {
    return causes_of(prepare + fetch() + wait_for(0) + "bar.sync 0;" + read_tile + barrier +
                         fetch() + "bar.sync 0;" + wait_for(1),
                     1, 64);
  };
  EXPECT_EQ(with("bar.sync 0;"), Causes{});
  // The late reader also meets bytes that the next copy has claimed. Reports give the race alone.
  EXPECT_EQ(with(""), (Causes{"before-async-copy", "shared-race"}));
}

TEST(BulkCopies, AWrongSizeIsFound) {
  EXPECT_EQ(causes_of(prepare + fetch(128, 256) + wait_for(0), 1, 64),
            (Causes{"endless", "fault"}));
  EXPECT_EQ(causes_of(prepare + fetch(24, 24) + wait_for(0), 1, 64), Causes{"misaligned-tile"});
}

}  // namespace
}  // namespace emu
