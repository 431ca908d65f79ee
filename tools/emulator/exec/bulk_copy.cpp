#include "exec/bulk_copy.hpp"

#include <optional>

#include "errors.hpp"
#include "exec/access.hpp"
#include "exec/decoder.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

constexpr unsigned tile_alignment = 128;

// An instruction is three ops, since each of its kinds of access is checked and counted apart. The
// first does all the work. Its slots are the target, the mbarrier and the source, and then the size
// or the coordinates.
enum Part { for_data, for_mbarrier, for_map };

void stand_by(Warp& /*warp*/, const Op& /*op*/, Mask /*lanes*/) {}

std::uint64_t elements_in_box(const TensorMap& map) {
  std::uint64_t count = 1;
  for (unsigned axis = 0; axis < map.rank; ++axis) count *= map.box[axis];
  return count;
}

// None for an element that is outside the tensor.
std::optional<Address> source_of(const BulkCopy& copy, std::uint64_t element) {
  const TensorMap& map = copy.map;
  Address address = map.start;
  for (unsigned axis = 0; axis < map.rank; element /= map.box[axis++]) {
    const std::uint64_t at = copy.corner[axis] + element % map.box[axis];
    if (at >= map.sizes[axis]) return std::nullopt;
    address += at * map.strides[axis];
  }
  return address;
}

void make_bulk_copy(const BulkCopy& copy) {
  const auto find = [&](Part part, Address address, unsigned size, Space space, AccessKind kind) {
    return locate(*copy.warp, copy.op[part], copy.lane, address, size, space, kind);
  };
  const unsigned size = copy.map.element_size;
  const std::uint64_t count = elements_in_box(copy.map);
  for (std::uint64_t element = 0; element < count; ++element) {
    const auto source = source_of(copy, element);
    const std::byte* const from =
        source ? find(for_data, *source, size, Space::global, AccessKind::read) : nullptr;
    std::byte* const to =
        find(for_data, copy.target + element * size, size, Space::shared, AccessKind::write);
    if (to != nullptr) from == nullptr ? std::memset(to, 0, size) : std::memcpy(to, from, size);
  }
  auto& barrier = *reinterpret_cast<Mbarrier*>(
      find(for_mbarrier, copy.barrier_address, 8, Space::shared, AccessKind::update));
  barrier.bytes -= static_cast<std::int64_t>(count * size);
  barrier.end_phase_if_complete();
}

void claim_target(const BulkCopy& copy) {
  const unsigned size = copy.map.element_size;
  const std::uint64_t bytes = elements_in_box(copy.map) * size;
  const Region* const region = copy.warp->block().shared_near(copy.target);
  if (region == nullptr || !region->holds(copy.target, bytes) || copy.target % size != 0) return;
  Lanes<Address> addresses{};
  for (Address& at = addresses[copy.lane] = copy.target; at < copy.target + bytes; at += size) {
    copy.warp->device().tell(&Observer::copy_claims,
                             Access{*copy.warp, *copy.op, AccessKind::write, *region,
                                    lane_bit[copy.lane], addresses, size, false});
  }
}

void require_multiple(const BulkCopy& copy, const char* operand, std::uint64_t value,
                      unsigned alignment) {
  if (value % alignment == 0) return;
  copy.warp->device().tell(&Observer::misaligned_tile, *copy.warp, *copy.op, copy.lane,
                           std::string("gives a bulk copy ") + operand +
                               " that is no multiple of " + std::to_string(alignment) + " bytes");
}

TensorMap read_map(const BulkCopy& copy, Address address) {
  if (address - shared_window < 2 * window_size)
    throw Unsupported("a tensor map in shared or local memory, as without __grid_constant__");
  std::array<std::byte, sizeof(TensorMap)> bytes{};
  for (unsigned at = 0; at < bytes.size(); at += bulk_alignment) {
    const std::byte* const part =
        locate(*copy.warp, copy.op[for_map], copy.lane, address + at, bulk_alignment);
    if (part != nullptr) std::memcpy(&bytes[at], part, bulk_alignment);
  }
  TensorMap map;
  std::memcpy(static_cast<void*>(&map), bytes.data(), sizeof map);
  const bool has_size = map.element_size - 1 < 8 && __builtin_popcountll(map.element_size) == 1;
  if (map.mark != TensorMap::valid || !has_size)
    throw Unsupported("a tensor map that cuTensorMapEncodeTiled has not made");
  if (map.rank != copy.op->count) throw Unsupported("a tensor map of another rank than its copy");
  return map;
}

void describe_tile(BulkCopy& copy, Address source) {
  copy.map = read_map(copy, source);
  for (unsigned axis = 0; axis < copy.map.rank; ++axis)
    copy.corner[axis] = copy.warp->values<std::int32_t>(copy.op->slots[3 + axis])[copy.lane];
  require_multiple(copy, "a shared address", copy.target, tile_alignment);
  require_multiple(copy, "an offset in the row", copy.corner[0] * copy.map.element_size,
                   bulk_alignment);
}

// As a tensor of one dimension, whose box is all of it.
void describe_bytes(BulkCopy& copy, Address source) {
  const std::uint32_t bytes = copy.warp->values<std::uint32_t>(copy.op->slots[3])[copy.lane];
  require_multiple(copy, "an address or a size", source | copy.target | bytes, bulk_alignment);
  TensorMap& map = copy.map;
  map.start = source;
  map.rank = 1;
  map.strides[0] = map.element_size =
      (source | copy.target | bytes) % bulk_alignment == 0 ? bulk_alignment : 1;
  map.sizes[0] = map.box[0] = bytes / map.element_size;
}

template <void (*describe)(BulkCopy&, Address)>
void begin_bulk_copy(Warp& warp, const Op& op, Mask lanes) {
  Block& block = warp.block();
  for_each_lane(lanes, [&](unsigned lane) {
    const auto operand = [&](unsigned index) {
      return warp.values<Address>(op.slots[index])[lane];
    };
    BulkCopy copy{&warp, lane, &op, own_offset(block, operand(0)), own_offset(block, operand(1))};
    if (block.cluster().blocks.size() > 1 &&
        ((copy.target | copy.barrier_address) & rank_bits) != 0)
      throw Unsupported("a bulk copy to another block of the cluster");
    describe(copy, operand(2));
    claim_target(copy);
    copy.barrier = reinterpret_cast<const Mbarrier*>(
        locate(warp, copy.op[for_mbarrier], lane, copy.barrier_address, 8, Space::shared));
    if (copy.barrier != nullptr) block.bulk_copies.push_back(copy);
  });
}

}  // namespace

Address own_offset(const Block& block, Address address) {
  address %= window_size;
  const bool is_mapped =
      block.cluster().blocks.size() > 1 && address >> rank_shift == block.rank() + 1;
  return is_mapped ? address & ~rank_bits : address;
}

void finish_bulk_copies(Block& block, Address barrier_address, std::uint32_t phase,
                        bool is_parity) {
  std::vector<BulkCopy>& copies = block.bulk_copies;
  for (auto each = copies.begin(); each != copies.end();) {
    if (each->barrier_address == own_offset(block, barrier_address) &&
        !each->barrier->is_past(phase, is_parity)) {
      make_bulk_copy(*each);
      each = copies.erase(each);
    } else {
      ++each;
    }
  }
}

void decode_bulk_copy(Decoder& in) {
  const bool is_tensor = in.take("tensor");
  if (in.take_space() != Space::shared || in.take_space() != Space::global ||
      !in.take("mbarrier::complete_tx::bytes") || in.operand_count() != (is_tensor ? 3 : 4)) {
    in.refuse();
  }
  std::array<Slot, 8> slots{in.address(in.operand(0)), in.address(in.operand(is_tensor ? 2 : 3))};
  const Operand& source = in.operand(1);
  unsigned rank = 1;
  if (is_tensor) {
    in.take("tile");
    rank += in.take_one_of({"1d", "2d", "3d", "4d", "5d"}).value_or(0);
    if (source.parts.size() != 2 || source.parts[1].parts.size() != rank) in.refuse();
    Operand map = source;
    map.parts.pop_back();
    slots[2] = in.address(map);
    for (unsigned axis = 0; axis < rank; ++axis)
      slots[3 + axis] = in.source(source.parts[1].parts[axis], b32);
  } else {
    slots[2] = in.address(source);
    slots[3] = in.source(2, b32);
  }
  Op& op =
      in.emit(is_tensor ? begin_bulk_copy<describe_tile> : begin_bulk_copy<describe_bytes>, {});
  op.slots = slots;
  op.count = rank;
  in.emit(stand_by, {}).ordering = mbarrier_ordering(true);
  in.emit(stand_by, {});
}

}  // namespace emu
