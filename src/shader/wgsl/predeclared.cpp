#include "shader/wgsl/predeclared.hpp"

#include <array>
#include <deque>
#include <string>
#include <unordered_map>

#include "shader/wgsl/ast.hpp"

namespace framescope::wgsl {
namespace {

constexpr uint8_t bitOf(TypeKind kind) { return 1 << static_cast<int>(kind); }

constexpr uint8_t kF32 = bitOf(TypeKind::F32);
constexpr uint8_t kBool = bitOf(TypeKind::Bool);
constexpr uint8_t kFloats = bitOf(TypeKind::AbstractFloat) | kF32 | bitOf(TypeKind::F16);
constexpr uint8_t kWords = bitOf(TypeKind::I32) | bitOf(TypeKind::U32);
constexpr uint8_t kNumbers = kFloats | kWords | bitOf(TypeKind::AbstractInt);

constexpr Builtin pure(std::string_view names, std::string_view signature, uint8_t scalars = 0) {
  return {.name = names, .signature = signature, .scalars = scalars, .isConst = true};
}

constexpr Builtin acrossLanes(std::string_view names, std::string_view signature, uint8_t scalars = 0) {
  return {.name = names, .signature = signature, .scalars = scalars, .effects = kNotInVertex, .extension = "subgroups"};
}

/// Each row stands for all the functions that it names.
constexpr std::array kBuiltinRows{
    pure("abs", "g>g", kNumbers),
    pure("sign", "g>g", kNumbers & ~bitOf(TypeKind::U32)),
    pure("min max", "gg>g", kNumbers),
    pure("clamp", "ggg>g", kNumbers),
    pure("dot", "vv>s", kNumbers),
    pure("select", "ggB>g|vvb>v", kNumbers | kBool),
    pure("all any", "g>s", kBool),
    pure("acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract inverseSqrt log log2 radians "
         "round saturate sin sinh sqrt tan tanh trunc",
         "g>g", kFloats),
    pure("atan2 pow step", "gg>g", kFloats),
    pure("fma smoothstep", "ggg>g", kFloats),
    pure("mix", "ggg>g|vvs>v", kFloats),
    pure("length", "g>s", kFloats),
    pure("distance", "gg>s", kFloats),
    pure("normalize", "v>v", kFloats),
    pure("cross", "33>3", kFloats),
    pure("reflect", "vv>v", kFloats),
    pure("refract", "vvs>v", kFloats),
    pure("faceForward", "vvv>v", kFloats),
    pure("frexp modf", "g>R", kFloats),
    pure("ldexp", "ge>g", kFloats),
    pure("determinant", "q>s", kFloats),
    pure("transpose", "m>t", kFloats),
    pure("quantizeToF16", "g>g", kF32),
    pure("countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits", "g>g",
         kWords),
    pure("extractBits", "guu>g", kWords),
    pure("insertBits", "gguu>g", kWords),
    pure("dot4I8Packed", "uu>i"),
    pure("dot4U8Packed", "uu>u"),
    pure("pack2x16float pack2x16snorm pack2x16unorm", "2>u"),
    pure("pack4x8snorm pack4x8unorm", "4>u"),
    pure("pack4xI8 pack4xI8Clamp", "I>u"),
    pure("pack4xU8 pack4xU8Clamp", "U>u"),
    pure("unpack2x16float unpack2x16snorm unpack2x16unorm", "u>2"),
    pure("unpack4x8snorm unpack4x8unorm", "u>4"),
    pure("unpack4xI8", "u>I"),
    pure("unpack4xU8", "u>U"),
    acrossLanes("subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd subgroupMul subgroupExclusiveMul "
                "subgroupInclusiveMul subgroupMin subgroupMax subgroupBroadcastFirst quadSwapX quadSwapY "
                "quadSwapDiagonal",
                "g>g", kNumbers),
    acrossLanes("subgroupAnd subgroupOr subgroupXor", "g>g", kWords),
    acrossLanes("subgroupAll subgroupAny", "B>B"),
    acrossLanes("subgroupBallot", "B>U"),
    acrossLanes("subgroupElect", ">B"),
    acrossLanes("subgroupBroadcast subgroupShuffle quadBroadcast", "gx>g", kNumbers),
    acrossLanes("subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor", "gu>g", kNumbers),
    Builtin{.name = "dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine",
            .signature = "g>g",
            .scalars = kF32,
            .effects = kNeedsFragment},
    Builtin{.name = "storageBarrier textureBarrier workgroupBarrier", .signature = ">-", .effects = kNeedsCompute},
    Builtin{.name = "print", .signature = "g>-", .scalars = kNumbers | kBool},
    Builtin{.name = "bitcast", .rule = CallRule::Bitcast, .isConst = true},
    Builtin{.name = "arrayLength bufferLength bufferView bufferArrayView", .rule = CallRule::Pointer},
    Builtin{.name = "workgroupUniformLoad", .rule = CallRule::Pointer, .effects = kNeedsCompute},
    Builtin{.name = "atomicLoad atomicStore atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor "
                    "atomicExchange atomicCompareExchangeWeak atomicStoreMin atomicStoreMax",
            .rule = CallRule::Pointer,
            .effects = kNotInVertex},
    Builtin{.name = "textureDimensions textureNumLayers textureNumLevels textureNumSamples textureLoad textureGather "
                    "textureGatherCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel "
                    "textureSampleBaseClampToEdge",
            .rule = CallRule::Texture},
    Builtin{.name = "textureSample textureSampleBias textureSampleCompare",
            .rule = CallRule::Texture,
            .effects = kNeedsFragment},
    Builtin{.name = "textureStore", .rule = CallRule::Texture, .effects = kWritesResources | kNotInVertex},
};

class PredeclaredNames {
 public:
  PredeclaredNames() {
    for (const Builtin& row : kBuiltinRows) {
      forEachWord(row.name, [&](std::string_view name) {
        Builtin& builtin = builtins_.emplace_back(row);
        builtin.name = name;
        byName_[name] = {.function = &builtin};
      });
    }
    addNumericTypes();
    byName_["array"] = {.generator = Generator::Array};
    byName_["binding_array"] = {.generator = Generator::BindingArray};
    byName_["atomic"] = {.generator = Generator::Atomic};
    byName_["ptr"] = {.generator = Generator::Pointer};
    byName_["buffer"] = {.generator = Generator::Buffer};
    forEachWord("sampler sampler_comparison", [&](std::string_view name) {
      byName_[name] = {.type = &types_.emplace_back(Type{.kind = TypeKind::Sampler, .name = name})};
    });
    forEachWord(
        "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d "
        "texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array "
        "texture_depth_multisampled_2d texture_external texture_storage_1d texture_storage_2d "
        "texture_storage_2d_array texture_storage_3d texel_buffer",
        [&](std::string_view name) { addTexture(name); });
  }

  const Predeclared* find(std::string_view name) const {
    const auto found = byName_.find(name);
    return found == byName_.end() ? nullptr : &found->second;
  }

 private:
  void add(std::string name, const Type* type, Generator generator = Generator::None) {
    byName_[names_.emplace_back(std::move(name))] = {.type = type, .generator = generator};
  }

  void addNumericTypes() {
    add("bool", scalarType(TypeKind::Bool));
    for (const TypeKind kind : {TypeKind::I32, TypeKind::U32, TypeKind::F32, TypeKind::F16}) {
      const Type* scalar = scalarType(kind);
      const char suffix = kind == TypeKind::F16 ? 'h' : typeName(scalar)[0];
      add(typeName(scalar), scalar);
      for (uint32_t rows = 2; rows <= 4; ++rows) {
        add(fmt::format("vec{}", rows), vectorType(scalar, rows), Generator::Numeric);
        add(fmt::format("vec{}{}", rows, suffix), vectorType(scalar, rows));
        for (uint32_t columns = 2; columns <= 4 && scalar->isFloat(); ++columns) {
          add(fmt::format("mat{}x{}", columns, rows), matrixType(scalar, columns, rows), Generator::Numeric);
          add(fmt::format("mat{}x{}{}", columns, rows, suffix), matrixType(scalar, columns, rows));
        }
      }
    }
  }

  void addTexture(std::string_view name) {
    const auto says = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
    TextureShape shape{.arrayed = says("array"), .cube = says("cube"), .multisampled = says("multisampled")};
    shape.coordinates = says("1d") || says("buffer") ? 1 : says("3d") || shape.cube ? 3 : 2;
    if (says("depth")) shape.kind = TextureKind::Depth;
    if (says("storage") || says("buffer")) shape.kind = TextureKind::Storage;
    if (says("external")) shape.kind = TextureKind::External;
    Generator generator = Generator::None;
    if (shape.kind == TextureKind::Sampled) generator = Generator::SampledTexture;
    if (shape.kind == TextureKind::Storage) generator = Generator::StorageTexture;
    const Type type{.kind = TypeKind::Texture, .texture = shape, .element = scalarType(TypeKind::F32), .name = name};
    byName_[name] = {.type = &types_.emplace_back(type), .generator = generator};
  }

  std::deque<Builtin> builtins_;
  std::deque<Type> types_;
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, Predeclared> byName_;
};

}  // namespace

const Predeclared* findPredeclared(std::string_view name) {
  static const PredeclaredNames kNames;
  return kNames.find(name);
}

const Type* texelComponent(std::string_view format) {
  constexpr std::string_view kFormats =
      "r8unorm r8snorm r8uint r8sint rg8unorm rg8snorm rg8uint rg8sint rgba8unorm rgba8snorm rgba8uint rgba8sint "
      "r16unorm r16snorm r16uint r16sint r16float rg16unorm rg16snorm rg16uint rg16sint rg16float rgba16unorm "
      "rgba16snorm rgba16uint rgba16sint rgba16float r32uint r32sint r32float rg32uint rg32sint rg32float rgba32uint "
      "rgba32sint rgba32float bgra8unorm rgb10a2unorm rgb10a2uint rg11b10ufloat";
  if (!hasWord(kFormats, format)) return nullptr;
  return scalarType(format.ends_with("uint")   ? TypeKind::U32
                    : format.ends_with("sint") ? TypeKind::I32
                                               : TypeKind::F32);
}

}  // namespace framescope::wgsl
