#include "shader/operations.hpp"

#include <unordered_map>

#include "shader/words.hpp"

namespace framescope::shader {
namespace {

/// What a built-in function is usually lowered to: so many operations for each component of its widest argument, and
/// so many in all.
struct Lowering {
  std::string_view names;
  Operation operation;
  double perComponent;
  double once = 0;
};

constexpr std::array kLowerings{
    Lowering{"sin cos", Operation::Trigonometric, 1},
    Lowering{"tan", Operation::Trigonometric, 2},
    Lowering{"asin acos atan atan2", Operation::InverseTrigonometric, 1},
    Lowering{"exp exp2 log log2 asinh acosh atanh", Operation::Exponential, 1},
    Lowering{"pow sinh cosh tanh", Operation::Exponential, 2},
    Lowering{"sqrt inverseSqrt asinh acosh", Operation::SquareRoot, 1},
    Lowering{"length distance normalize refract", Operation::SquareRoot, 0, 1},
    Lowering{"tan tanh atanh atan2 smoothstep", Operation::Divide, 1},
    Lowering{"normalize", Operation::Divide, 0, 1},
    Lowering{"abs min max floor ceil round trunc step select degrees radians all any exp log pow ldexp quantizeToF16",
             Operation::Arithmetic, 1},
    Lowering{"clamp saturate fract sign fma dot length modf sinh cosh tanh asinh acosh atanh", Operation::Arithmetic,
             2},
    Lowering{"mix cross distance normalize faceForward frexp determinant atan2 extractBits", Operation::Arithmetic, 3},
    Lowering{"reflect countLeadingZeros countTrailingZeros countOneBits firstLeadingBit firstTrailingBit reverseBits "
             "insertBits",
             Operation::Arithmetic, 4},
    Lowering{"refract smoothstep", Operation::Arithmetic, 7},
    Lowering{"pack2x16float pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm pack4xI8 pack4xU8 pack4xI8Clamp "
             "pack4xU8Clamp unpack2x16float unpack2x16snorm unpack2x16unorm unpack4x8snorm unpack4x8unorm unpack4xI8 "
             "unpack4xU8 dot4I8Packed dot4U8Packed",
             Operation::Arithmetic, 0, 12},
    Lowering{"arrayLength bufferLength textureDimensions textureNumLayers textureNumLevels textureNumSamples",
             Operation::UniformLoad, 0, 2},
    Lowering{"textureLoad", Operation::TextureLoad, 0, 1},
    Lowering{"textureStore", Operation::TextureStore, 0, 1},
    Lowering{"storageBarrier textureBarrier workgroupBarrier", Operation::Barrier, 0, 1},
    Lowering{"workgroupUniformLoad", Operation::Barrier, 0, 2},
};

double& categoryOf(Cost& cost, Operation operation) {
  if (operation <= Operation::CrossLane || operation == Operation::Branch) return cost.arithmetic;
  if (operation <= Operation::Exponential) return cost.transcendental;
  if (operation <= Operation::StorageStore) return cost.memory;
  return operation <= Operation::TextureStore ? cost.texture : cost.synchronisation;
}

}  // namespace

void addLowering(std::string_view function, double components, OperationMix& mix) {
  static const auto kByName = [] {
    std::unordered_multimap<std::string_view, const Lowering*> byName;
    for (const Lowering& row : kLowerings)
      forEachWord(row.names, [&](std::string_view name) { byName.emplace(name, &row); });
    return byName;
  }();
  for (auto [row, end] = kByName.equal_range(function); row != end; ++row)
    mix[row->second->operation] += row->second->perComponent * components + row->second->once;
}

void addSampling(Sampling sampling, bool compares, OperationMix& mix) {
  mix[compares           ? Operation::CompareSample
      : sampling.nearest ? Operation::NearestSample
                         : Operation::TextureSample] += 1;
  if (sampling.blendsMips) mix[Operation::MipBlend] += 1;
  if (sampling.srgb) mix[Operation::SrgbDecode] += (sampling.blendsMips ? 2 : 1) * (sampling.nearest ? 0.25 : 1);
}

Cost costOf(const OperationMix& operations, const OperationMix& weights, double lanes) {
  Cost cost;
  for (size_t i = 0; i < kOperationCount; ++i)
    categoryOf(cost, static_cast<Operation>(i)) += operations.values[i] * weights.values[i] * lanes;
  return cost;
}

std::string excerpt(std::string_view text) {
  constexpr size_t kLongest = 100;
  std::string line;
  for (const char c : text) {
    if (line.size() >= kLongest && (static_cast<uint8_t>(c) & 0xC0) != 0x80) return line + "…";
    const bool isBlank = static_cast<uint8_t>(c) <= ' ';
    if (!isBlank || !line.ends_with(' ')) line += isBlank ? ' ' : c;
  }
  return line;
}

}  // namespace framescope::shader
