// WMMA. PTX leaves open which lane holds which element. Here they are dealt out row by row, and a
// fragment with room to spare holds the matrix more than once.
#include <algorithm>
#include <cmath>

#include "errors.hpp"
#include "exec/access.hpp"
#include "exec/decoder.hpp"
#include "exec/device.hpp"
#include "exec/half.hpp"
#include "exec/lanewise.hpp"

namespace emu {
namespace {

using Matrix = std::vector<double>;

unsigned elements_a_lane(const Fragment& fragment) {
  return fragment.registers.size() * 4 / fragment.element.size;
}

// Calls `visit` with the number of each of a lane's elements in the matrix, and with its bytes.
template <typename Visit>
void for_each_element(const Warp& warp, const Fragment& fragment, unsigned index, Visit visit) {
  const std::size_t offset = std::size_t{index} * fragment.element.size;
  std::byte* const values = warp.values<std::byte>(fragment.registers[offset / 4]) + offset % 4;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const unsigned number =
        (lane * elements_a_lane(fragment) + index) % (fragment.rows * fragment.columns);
    visit(lane, number, values + std::size_t{lane} * 4);
  }
}

void meet_whole_warp(Warp& warp, const Op& op, Mask lanes) {
  if (warp.live() != all_lanes) {
    warp.device().tell(&Observer::warp_disagrees, warp, op, first_lane(lanes),
                       "uses WMMA in a warp that has fewer than 32 threads");
  }
  if (lanes != all_lanes) throw Unsupported("WMMA in a warp whose lanes are not all together");
  warp.device().tell(&Observer::warp_synchronized, warp, lanes);
}

template <typename T>
T common_value(Warp& warp, const Op& op, Slot slot) {
  const Reader<T> values(warp, slot);
  const Mask others = lanes_where([&](unsigned lane) { return values[lane] != values[0]; });
  if (others != 0) {
    warp.device().tell(&Observer::warp_disagrees, warp, op, first_lane(others),
                       "gives WMMA another address or stride than the first thread of its warp");
  }
  return values[0];
}

// The programming guide asks for a pointer that is a multiple of 32 bytes, and a stride of 16. PTX
// asks for the size of a lane's fragment, which for small types is less. Only what breaks both is
// a finding.
void check_alignment(Warp& warp, const Op& op, const Fragment& fragment, Address base,
                     std::uint64_t stride_bytes) {
  const std::uint64_t for_base = std::min<std::uint64_t>(fragment.registers.size() * 4, 32);
  const std::uint64_t for_rows = std::min<std::uint64_t>(for_base, 16);
  const auto report = [&](const std::string& operand, std::uint64_t alignment) {
    warp.device().tell(&Observer::misaligned_tile, warp, op, 0U,
                       "gives WMMA " + operand + " that is no multiple of " +
                           std::to_string(alignment) + " bytes");
  };
  if (stride_bytes % for_rows != 0)
    report("a stride (" + std::to_string(stride_bytes) + " bytes)", for_rows);
  if (base % for_base != 0) report("an address", for_base);
  if ((base | stride_bytes) % for_rows == 0) return;
  warp.device().tell(&Observer::imitates, "how an H100 loads a WMMA fragment");
  throw KernelFault::misaligned_address;
}

// The slots are the address, a temporary that holds what is stored, and the stride.
template <AccessKind kind>
void transfer(Warp& warp, const Op& op, Mask lanes) {
  meet_whole_warp(warp, op, lanes);
  const Fragment& fragment = warp.frame().code->fragments[op.detail];
  const std::size_t size = fragment.element.size;
  const Address base = common_value<Address>(warp, op, op.slots[0]) + fragment.offset;
  const std::uint64_t stride = common_value<std::uint32_t>(warp, op, op.slots[2]);
  check_alignment(warp, op, fragment, base, stride * size);
  for (unsigned index = 0; index < elements_a_lane(fragment); ++index) {
    Lanes<Address> addresses;
    Lanes<std::byte*> elements;
    for_each_element(warp, fragment, index, [&](unsigned lane, unsigned number, std::byte* bytes) {
      const unsigned row = number / fragment.columns;
      const unsigned column = number % fragment.columns;
      addresses[lane] =
          base + size * (fragment.is_by_columns ? column * stride + row : row * stride + column);
      if (op.space == Space::shared) addresses[lane] %= window_size;
      elements[lane] = bytes;
      std::memcpy(warp.values<std::byte>(op.slots[1]) + lane * size, bytes, size);
    });
    Lanes<std::byte*> memory;
    for_each_lane(locate(warp, op, lanes, op.space, kind, size, addresses, memory),
                  [&](unsigned lane) {
                    const bool loads = kind == AccessKind::read;
                    std::memcpy(loads ? elements[lane] : memory[lane],
                                loads ? memory[lane] : elements[lane], size);
                  });
  }
  meet_whole_warp(warp, op, lanes);
}

double value_of(const std::byte* bytes, Type type) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes, type.size);
  if (type.is_signed())
    return type.size == 1 ? static_cast<std::int8_t>(bits) : static_cast<std::int32_t>(bits);
  if (!type.is_float()) return bits;
  // tf32 is a float whose last 13 bits are ignored.
  if (type.size == 4) return bit_cast<float>(type.family == Family::brain ? bits & ~0x1fffU : bits);
  return type.family == Family::brain ? Brain::widen(bits) : Half::widen(bits);
}

std::uint32_t bits_of(double value, Type type) {
  if (!type.is_float()) return static_cast<std::int64_t>(value);
  return type.size == 4 ? bit_cast<std::uint32_t>(static_cast<float>(value)) : Half::narrow(value);
}

Matrix gather(const Warp& warp, const Fragment& fragment) {
  Matrix matrix(std::size_t{fragment.rows} * fragment.columns);
  for (unsigned index = 0; index < elements_a_lane(fragment); ++index) {
    for_each_element(warp, fragment, index,
                     [&](unsigned /*lane*/, unsigned number, std::byte* bytes) {
                       matrix[number] = value_of(bytes, fragment.element);
                     });
  }
  return matrix;
}

bool is_unset(const Warp& warp, const Fragment& fragment) {
  return std::all_of(fragment.registers.begin(), fragment.registers.end(),
                     [&](Slot slot) { return warp.values<std::uint32_t>(slot)[0] == unset_word; });
}

// The fragments are D, A, B and C. PTX does not say in what order or precision the sum is taken.
void multiply(Warp& warp, const Op& op, Mask lanes) {
  meet_whole_warp(warp, op, lanes);
  const Fragment* const fragments = &warp.frame().code->fragments[op.detail];
  if (std::any_of(fragments + 1, fragments + 4,
                  [&](const Fragment& each) { return is_unset(warp, each); }))
    warp.device().tell(&Observer::multiplies_unset_fragment, warp, op);
  const Matrix a = gather(warp, fragments[1]);
  const Matrix b = gather(warp, fragments[2]);
  const Matrix c = gather(warp, fragments[3]);
  const Fragment& result = fragments[0];
  const unsigned depth = fragments[1].columns;
  for (unsigned index = 0; index < elements_a_lane(result); ++index) {
    for_each_element(warp, result, index,
                     [&](unsigned /*lane*/, unsigned number, std::byte* bytes) {
                       double sum = c[number];
                       for (unsigned k = 0; k < depth; ++k) {
                         sum += a[number / result.columns * depth + k] *
                                b[k * result.columns + number % result.columns];
                       }
                       const std::uint32_t bits = bits_of(sum, result.element);
                       std::memcpy(bytes, &bits, result.element.size);
                     });
  }
}

class MatrixDecoder {
 public:
  explicit MatrixDecoder(Decoder& in) : in_(in) {
    const auto shape = in.take_one_of({"m8n32k16", "m16n16k16", "m32n8k16", "m16n16k8"});
    if (!shape || !in.take("sync") || !in.take("aligned")) in.refuse();
    rows_ = shape == 3U ? 16 : 8 << *shape;
    depth_ = shape == 3U ? 8 : 16;
  }

  void decode_transfer(bool loads) {
    const auto role = in_.take_one_of({"a", "b", "c", "d"});
    const auto layout = in_.take_one_of({"row", "col"});
    const Operand& address = in_.operand(loads ? 1 : 0);
    if (!role || !layout || address.parts.size() != 1) in_.refuse();
    const Space space = in_.take_space().value_or(Space::generic);
    if (space == Space::generic && address.parts[0].kind != Operand::Kind::reg) in_.refuse();
    Fragment& fragment = add("abcd"[*role], in_.operand(loads ? 0 : 1), take_element());
    fragment.is_by_columns = layout == 1U;
    fragment.offset = address.offset;
    Op& op = in_.emit(loads ? transfer<AccessKind::read> : transfer<AccessKind::write>,
                      {in_.source(address.parts[0], b64), in_.temporary(), in_.source(2, b32)});
    op.space = space;
    op.detail = first_;
  }

  void decode_product() {
    // The layouts are those of the loads, which have already put the elements in order.
    while (in_.take_one_of({"row", "col"})) continue;
    // The types are those of D and C alone if A and B are of half precision.
    const bool names_factors = in_.has("bf16") || in_.has("tf32") || in_.has("s32");
    const Type half{Family::ieee, 2};
    add('d', in_.operand(0), in_.take_type());
    add('a', in_.operand(1), names_factors ? take_element() : half);
    add('b', in_.operand(2), names_factors ? take_element() : half);
    add('c', in_.operand(3), in_.take_type());
    in_.emit(multiply, {}).detail = first_;
  }

 private:
  Type take_element() { return in_.take("tf32") ? Type{Family::brain, 4} : in_.take_type(); }

  Fragment& add(char role, const Operand& list, Type element) {
    Fragment fragment{
        {}, element, role == 'b' ? depth_ : rows_, role == 'a' ? depth_ : 256 / rows_};
    if (element.size == 0 || element.size > 4 || element.is_pair) in_.refuse();
    for (const Operand& each : list.parts) fragment.registers.push_back(in_.source(each, b32));
    if (elements_a_lane(fragment) * warp_size < fragment.rows * fragment.columns) in_.refuse();
    return in_.code().fragments.emplace_back(fragment);
  }

  Decoder& in_;
  std::int64_t first_ = static_cast<std::int64_t>(in_.code().fragments.size());
  unsigned rows_ = 0;
  unsigned depth_ = 0;
};

}  // namespace

bool decode_matrix(Decoder& in) {
  if (in.opcode() != "wmma") return false;
  const auto action = in.take_one_of({"load", "store", "mma"});
  if (!action) in.refuse();
  if (action == 2U) {
    MatrixDecoder(in).decode_product();
  } else {
    MatrixDecoder(in).decode_transfer(action == 0U);
  }
  return true;
}

}  // namespace emu
