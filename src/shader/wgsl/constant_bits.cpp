#include <bit>
#include <cmath>

#include "base/half.hpp"
#include "shader/wgsl/constant.hpp"

namespace framescope::wgsl {
namespace {

int64_t signExtended(uint64_t bits, int width) {
  return width == 0 ? 0 : static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

uint64_t lowBits(uint64_t bits, int width) { return bits & ((uint64_t{1} << width) - 1); }

Value foldBitcast(const Expr& call, const Scalar* operand) {
  const Type* from = call.args[0]->type;
  std::vector<uint16_t> halves;
  for (const Scalar& scalar : std::span(operand, from->scalarCount)) {
    if (call.type->size == 2 * from->scalarCount) {
      halves.push_back(halfBits(representable(scalar, TypeKind::F16, call.range).real));
      continue;
    }
    auto bits = static_cast<uint32_t>(scalar.integer);
    if (from->leaf()->isFloat()) {
      bits = std::bit_cast<uint32_t>(static_cast<float>(representable(scalar, TypeKind::F32, call.range).real));
    }
    halves.insert(halves.end(), {static_cast<uint16_t>(bits), static_cast<uint16_t>(bits >> 16)});
  }
  const TypeKind to = call.type->leaf()->kind;
  Value result(call.type->scalarCount);
  for (size_t i = 0; i < result.size(); ++i) {
    if (to == TypeKind::F16) {
      result[i] = representable({.real = halfValue(halves[i])}, to, call.range);
      continue;
    }
    const uint32_t bits = halves[2 * i] | static_cast<uint32_t>(halves[2 * i + 1]) << 16;
    result[i] =
        to == TypeKind::F32 ? representable({.real = std::bit_cast<float>(bits)}, to, call.range) : wrapped(bits, to);
  }
  return result;
}

/// How the name of a pack, unpack or packed dot function lays numbers out in 32 bits.
struct Packing {
  explicit Packing(std::string_view name)
      : width(name.find("2x16") == std::string_view::npos ? 8 : 16),
        isSigned(name.ends_with("snorm") || name.find("I8") != std::string_view::npos),
        isNormalised(name.ends_with("norm")),
        isHalf(name.ends_with("float")),
        clamps(name.ends_with("Clamp")),
        highest((1 << (width - (isSigned ? 1 : 0))) - 1) {}

  uint64_t pack(Scalar scalar, Range range) const {
    if (isHalf) return halfBits(converted(scalar, TypeKind::F16, range).real);
    int64_t number = scalar.integer;
    if (isNormalised) number = std::floor(0.5 + highest * std::clamp(scalar.real, isSigned ? -1.0 : 0.0, 1.0));
    if (clamps) number = std::clamp<int64_t>(number, isSigned ? -128 : 0, highest);
    return lowBits(number, width);
  }

  Scalar unpack(Scalar packed, size_t index, Range range) const {
    const uint64_t bits = lowBits(packed.integer >> (index * width), width);
    if (isHalf) return representable({.real = halfValue(static_cast<uint16_t>(bits))}, TypeKind::F32, range);
    const Scalar number = integerScalar(isSigned ? signExtended(bits, width) : static_cast<int64_t>(bits));
    return isNormalised ? representable({.real = std::max(number.real / highest, -1.0)}, TypeKind::F32, range) : number;
  }

  int width;
  bool isSigned, isNormalised, isHalf, clamps;
  int highest;
};

Value foldPacked(const Expr& call, Operands operands) {
  const Packing packing(call.name);
  Value unpacked;
  int64_t total = 0;
  for (size_t i = 0; i * packing.width < 32; ++i) {
    if (call.name.starts_with("pack")) {
      total |= static_cast<int64_t>(packing.pack(operands[0][i], call.range) << (i * packing.width));
      continue;
    }
    unpacked.push_back(packing.unpack(*operands[0], i, call.range));
    if (operands.size() == 2) total += unpacked[i].integer * packing.unpack(*operands[1], i, call.range).integer;
  }
  return call.type->isScalar() ? Value{integerScalar(total)} : unpacked;
}

uint64_t foldBitField(const Expr& call, Operands operands, size_t i) {
  const int64_t offset = operands[operands.size() - 2]->integer;
  const int64_t count = operands.back()->integer;
  if (offset + count > 32) fail(call.range, "offset and count add up to more than 32 bits");
  const auto value = static_cast<uint64_t>(operands[0][i].integer);
  const auto width = static_cast<int>(count);
  if (call.name == "extractBits") {
    return call.operand == TypeKind::I32 ? signExtended(value >> offset, width) : lowBits(value >> offset, width);
  }
  const uint64_t mask = lowBits(UINT64_MAX, width) << offset;
  return (value & ~mask) | ((static_cast<uint64_t>(operands[1][i].integer) << offset) & mask);
}

int64_t foldBitCount(std::string_view name, int64_t value) {
  const auto bits = static_cast<uint32_t>(value);
  if (name == "countLeadingZeros") return std::countl_zero(bits);
  if (name == "countTrailingZeros") return std::countr_zero(bits);
  if (name == "countOneBits") return std::popcount(bits);
  if (name == "firstLeadingBit") return 31 - std::countl_zero(value < 0 ? ~bits : bits);
  if (name == "firstTrailingBit") return bits == 0 ? -1 : std::countr_zero(bits);
  int64_t reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed = (reversed << 1) | ((bits >> bit) & 1);
  return reversed;
}

}  // namespace

std::optional<Value> foldBitsBuiltin(const Expr& call, Operands operands) {
  const std::string_view name = call.name;
  if (name == "bitcast") return foldBitcast(call, operands[0]);
  if (name.starts_with("pack") || name.starts_with("unpack") || name.starts_with("dot4")) {
    return foldPacked(call, operands);
  }
  if (!name.ends_with("Bits") && !name.ends_with("Bit") && !name.ends_with("Zeros")) return std::nullopt;
  Value result(call.type->scalarCount);
  for (size_t i = 0; i < result.size(); ++i) {
    const uint64_t bits =
        operands.size() > 1 ? foldBitField(call, operands, i) : foldBitCount(name, operands[0][i].integer);
    result[i] = wrapped(bits, call.operand);
  }
  return result;
}

}  // namespace framescope::wgsl
