#include "exec/builtins.hpp"

#include <algorithm>
#include <cstdio>

#include "errors.hpp"
#include "exec/access.hpp"
#include "exec/launch.hpp"

namespace emu {
namespace {

constexpr std::size_t max_printed_bytes = 64 << 20;
constexpr int max_printf_arguments = 32;

// One thread's call.
class Caller {
 public:
  Caller(Warp& warp, const Op& op, unsigned lane, const Call& call)
      : warp_(warp), op_(op), lane_(lane), call_(call) {}

  void print() {
    const std::string format = text_at(argument(0));
    next_value_ = argument(1);
    std::string& printed = warp_.device().printed;
    if (printed.size() > max_printed_bytes) throw Unsupported("printing over 64 MB from kernels");
    for (std::size_t at = 0; at < format.size(); ++at) {
      if (format[at] != '%') {
        printed += format[at];
        continue;
      }
      const std::size_t end = format.find_first_not_of("0123456789.-+ #hl*", at + 1);
      printed += converted(format.substr(at, end == std::string::npos ? end : end - at + 1));
      at = std::min(end, format.size());
    }
    give(values_taken_);
  }

  void allocate() {
    Device& device = warp_.device();
    const std::uint64_t size = argument(0);
    const bool fits =
        size != 0 && size <= device.heap_limit - std::min(device.heap_used, device.heap_limit);
    const Region* const region = fits ? device.memory.allocate(size, Origin::heap) : nullptr;
    if (region != nullptr) device.heap_used += size;
    give(region == nullptr ? 0 : region->base);
  }

  void release() {
    Device& device = warp_.device();
    const Address address = argument(0);
    if (address == 0) return;
    Region* const region = device.memory.near(address);
    if (region == nullptr || region->base != address || region->origin != Origin::heap ||
        region->is_freed) {
      const bool is_freed = region != nullptr && region->is_freed;
      const auto problem = is_freed ? BadAccess::Problem::freed : BadAccess::Problem::outside;
      device.tell(&Observer::bad_access, BadAccess{warp_, op_, AccessKind::write, lane_, address, 1,
                                                   problem, is_freed ? region : nullptr});
      throw KernelFault::illegal_address;
    }
    device.heap_used -= region->size;
    device.free(*region);
  }

  // In the words of the driver.
  void fail_assertion() {
    const auto point = [](const Extent& at) {
      return "[" + std::to_string(at.x) + "," + std::to_string(at.y) + "," + std::to_string(at.z) +
             "]";
    };
    const Extent thread = warp_.launch().shape().block.point(warp_.index() * warp_size + lane_);
    warp_.device().failed_assertions +=
        text_at(argument(1)) + ":" + std::to_string(argument(2)) + ": " + text_at(argument(3)) +
        ": block: " + point(warp_.block().position()) + ", thread: " + point(thread) +
        " Assertion `" + text_at(argument(0)) + "` failed.\n";
  }

 private:
  std::byte* in_stack(StackSlot slot) {
    return warp_.stack(lane_) + warp_.frame().stack_base + slot.offset;
  }

  std::uint64_t argument(std::size_t index) {
    if (index >= call_.arguments.size())
      throw Unsupported("a built-in function with too few arguments");
    std::uint64_t value = 0;
    std::memcpy(&value, in_stack(call_.arguments[index]),
                std::min(call_.arguments[index].size, 8U));
    return value;
  }

  void give(std::uint64_t value) {
    for (const StackSlot result : call_.results)
      std::memcpy(in_stack(result), &value, std::min(result.size, 8U));
  }

  template <typename T>
  T read(Address address) {
    T value{};
    if (const std::byte* bytes = locate(warp_, op_, lane_, address, sizeof(T)))
      std::memcpy(&value, bytes, sizeof(T));
    return value;
  }

  std::string text_at(Address address) {
    if (address == 0) return "(null)";
    std::string text;
    while (const char next = read<char>(address + text.size())) text += next;
    return text;
  }

  template <typename T>
  T next_value() {
    if (++values_taken_ > max_printf_arguments) throw Unsupported("printf with over 32 values");
    next_value_ = (next_value_ + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
    return read<T>(next_value_ - sizeof(T));
  }

  template <typename T>
  static std::string formatted(const std::string& specifier, T value) {
    std::string text(std::max(std::snprintf(nullptr, 0, specifier.c_str(), value), 0), '\0');
    std::snprintf(text.data(), text.size() + 1, specifier.c_str(), value);
    return text;
  }

  std::string converted(const std::string& specifier) {
    const auto is_one_of = [&](std::string_view letters) {
      return letters.find(specifier.back()) != std::string_view::npos;
    };
    const bool is_long = specifier.find('l') != std::string::npos;
    if (specifier == "%%") return "%";
    if (specifier.size() < 16 && specifier.find('*') == std::string::npos) {
      if (is_one_of("eEfgGaA")) return formatted(specifier, next_value<double>());
      if (is_one_of("p") || (is_one_of("diouxX") && is_long))
        return formatted(specifier, next_value<long long>());
      if (is_one_of("diouxXc") && !is_long) return formatted(specifier, next_value<int>());
      if (is_one_of("s") && !is_long)
        return formatted(specifier, text_at(next_value<Address>()).c_str());
    }
    throw Unsupported("the format " + specifier + " in a kernel's printf");
  }

  Warp& warp_;
  const Op& op_;
  unsigned lane_;
  const Call& call_;
  Address next_value_ = 0;
  int values_taken_ = 0;
};

}  // namespace

bool call_builtin(const std::string& name, Warp& warp, const Op& op, Mask lanes, const Call& call) {
  const auto function = name == "vprintf"        ? &Caller::print
                        : name == "malloc"       ? &Caller::allocate
                        : name == "free"         ? &Caller::release
                        : name == "__assertfail" ? &Caller::fail_assertion
                                                 : nullptr;
  if (function == nullptr) return false;
  for_each_lane(lanes, [&](unsigned lane) { (Caller(warp, op, lane, call).*function)(); });
  if (function == &Caller::fail_assertion) throw KernelFault::assertion;
  return true;
}

}  // namespace emu
