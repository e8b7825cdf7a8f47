#include "webgl/model/formats.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <map>

#include "base/error.hpp"
#include "base/half.hpp"

namespace framescope::webgl {
namespace {

constexpr Format kWebGlFormats[] = {
#include "webgl_formats.inc"
};

/// Which of red, green, blue and alpha an upload has, in order.
std::vector<size_t> uploadedChannels(const Format& format) {
  if (format.format == GL_ALPHA) return {3};
  if (format.format == GL_LUMINANCE_ALPHA) return {0, 3};
  std::vector<size_t> channels{0, 1, 2, 3};
  channels.resize(format.channels);
  return channels;
}

/// For a type that packs a texel into one number, each channel's bits and how far they are shifted.
std::vector<std::pair<int, int>> packingOf(Enum type) {
  if (type == GL_UNSIGNED_SHORT_5_6_5) return {{5, 11}, {6, 5}, {5, 0}};
  if (type == GL_UNSIGNED_SHORT_4_4_4_4) return {{4, 12}, {4, 8}, {4, 4}, {4, 0}};
  if (type == GL_UNSIGNED_SHORT_5_5_5_1) return {{5, 11}, {5, 6}, {5, 1}, {1, 0}};
  if (type == GL_UNSIGNED_INT_2_10_10_10_REV) return {{10, 0}, {10, 10}, {10, 20}, {2, 30}};
  return {};
}

class TexelPacker {
 public:
  explicit TexelPacker(const Format& format)
      : format_(format), channels_(uploadedChannels(format)), packing_(packingOf(format.uploadType)) {
    const Enum type = format.uploadType;
    isHalf_ = type == GL_HALF_FLOAT || type == GL_HALF_FLOAT_OES;
    size_ = type <= GL_UNSIGNED_BYTE ? 1 : type <= GL_UNSIGNED_SHORT || isHalf_ ? 2 : 4;
  }

  void add(const uint8_t* texel, Bytes& out) const {
    const auto put = [&](uint32_t bits, size_t size) {
      for (size_t byte = 0; byte < size; ++byte) out.push_back(static_cast<uint8_t>(bits >> 8 * byte));
    };
    uint32_t packed = 0;
    for (size_t channel = 0; channel < packing_.size(); ++channel)
      packed |= bitsOf(texel, channel, packing_[channel].first) << packing_[channel].second;
    if (!packing_.empty()) return put(packed, format_.blockBytes);
    for (const size_t channel : channels_) put(bitsOf(texel, channel, static_cast<int>(8 * size_)), size_);
  }

 private:
  uint32_t bitsOf(const uint8_t* texel, size_t channel, int bits) const {
    if (format_.stored == Stored::Bytes)
      return bits == 8 ? texel[channel] : (texel[channel] * ((1U << bits) - 1) + 127) / 255;
    uint32_t word = 0;
    std::memcpy(&word, texel + 4 * channel, sizeof word);
    if (format_.integer() || format_.uploadType == GL_FLOAT) return word;
    const double value = std::bit_cast<float>(word);
    if (isHalf_) return halfBits(value);
    const double most = (1U << (format_.type == ChannelType::Snorm ? bits - 1 : bits)) - 1;
    return std::isnan(value) ? 0 : static_cast<uint32_t>(std::lround(std::clamp(value, -1.0, 1.0) * most));
  }

  const Format& format_;
  std::vector<size_t> channels_;
  std::vector<std::pair<int, int>> packing_;
  bool isHalf_ = false;
  size_t size_ = 1;
};

}  // namespace

const Format* formatOf(Enum code, Enum type) {
  const auto* found = std::ranges::find_if(
      kWebGlFormats, [&](const Format& each) { return each.code == code && (each.sized || each.uploadType == type); });
  return found == std::end(kWebGlFormats) ? nullptr : found;
}

const TextureFormat& storedFormat(const Format& format, std::string_view aspect) {
  if (aspect != "all") return formatNamed(aspect == "depth-only" ? "depth32float" : "stencil8");
  constexpr std::array kNames{"rgba8unorm", "rgba32float", "rgba32uint", "rgba32sint"};
  return formatNamed(format.stored == Stored::Bytes && format.srgb ? "rgba8unorm-srgb"
                                                                   : kNames[static_cast<size_t>(format.stored)]);
}

Bytes packedForUpload(const Format& format, ByteView stored, uint32_t width, uint32_t height) {
  const size_t texelBytes = storedFormat(format).blockBytes, rowBytes = texelBytes * width;
  if (format.depthOrStencil() || format.compressed() || rowBytes == 0 || stored.size() % rowBytes != 0 ||
      stored.size() / rowBytes != height)
    throw inputError("the capture is damaged: some contents do not fit their texture");
  const bool isAsStored = format.channels == 4 && format.blockBytes == texelBytes &&
                          packingOf(format.uploadType).empty() && format.type != ChannelType::Snorm;
  const TexelPacker packer(format);
  Bytes out;
  out.reserve(stored.size());
  for (size_t row = height; row-- > 0;) {
    const ByteView texels = stored.subspan(row * rowBytes, rowBytes);
    if (isAsStored) out.insert(out.end(), texels.begin(), texels.end());
    for (size_t at = 0; !isAsStored && at < rowBytes; at += texelBytes) packer.add(&texels[at], out);
  }
  return out;
}

const ValueType& ValueType::of(Enum type) {
  const auto sampler = [](std::string_view word, Enum target) { return ValueType{word, GL_INT, 1, 1, target}; };
  static const std::map<Enum, ValueType> kTypes{
      {GL_FLOAT, {"float"}},
      {GL_FLOAT_VEC2, {"vec2", GL_FLOAT, 2}},
      {GL_FLOAT_VEC3, {"vec3", GL_FLOAT, 3}},
      {GL_FLOAT_VEC4, {"vec4", GL_FLOAT, 4}},
      {GL_INT, {"int", GL_INT}},
      {GL_INT_VEC2, {"ivec2", GL_INT, 2}},
      {GL_INT_VEC3, {"ivec3", GL_INT, 3}},
      {GL_INT_VEC4, {"ivec4", GL_INT, 4}},
      {GL_UNSIGNED_INT, {"uint", GL_UNSIGNED_INT}},
      {GL_UNSIGNED_INT_VEC2, {"uvec2", GL_UNSIGNED_INT, 2}},
      {GL_UNSIGNED_INT_VEC3, {"uvec3", GL_UNSIGNED_INT, 3}},
      {GL_UNSIGNED_INT_VEC4, {"uvec4", GL_UNSIGNED_INT, 4}},
      {GL_BOOL, {"bool", GL_BOOL}},
      {GL_BOOL_VEC2, {"bvec2", GL_BOOL, 2}},
      {GL_BOOL_VEC3, {"bvec3", GL_BOOL, 3}},
      {GL_BOOL_VEC4, {"bvec4", GL_BOOL, 4}},
      {GL_FLOAT_MAT2, {"mat2", GL_FLOAT, 2, 2}},
      {GL_FLOAT_MAT3, {"mat3", GL_FLOAT, 3, 3}},
      {GL_FLOAT_MAT4, {"mat4", GL_FLOAT, 4, 4}},
      {GL_FLOAT_MAT2x3, {"mat2x3", GL_FLOAT, 3, 2}},
      {GL_FLOAT_MAT2x4, {"mat2x4", GL_FLOAT, 4, 2}},
      {GL_FLOAT_MAT3x2, {"mat3x2", GL_FLOAT, 2, 3}},
      {GL_FLOAT_MAT3x4, {"mat3x4", GL_FLOAT, 4, 3}},
      {GL_FLOAT_MAT4x2, {"mat4x2", GL_FLOAT, 2, 4}},
      {GL_FLOAT_MAT4x3, {"mat4x3", GL_FLOAT, 3, 4}},
      {GL_SAMPLER_2D, sampler("sampler2D", GL_TEXTURE_2D)},
      {GL_SAMPLER_2D_SHADOW, sampler("sampler2DShadow", GL_TEXTURE_2D)},
      {GL_INT_SAMPLER_2D, sampler("isampler2D", GL_TEXTURE_2D)},
      {GL_UNSIGNED_INT_SAMPLER_2D, sampler("usampler2D", GL_TEXTURE_2D)},
      {GL_SAMPLER_3D, sampler("sampler3D", GL_TEXTURE_3D)},
      {GL_INT_SAMPLER_3D, sampler("isampler3D", GL_TEXTURE_3D)},
      {GL_UNSIGNED_INT_SAMPLER_3D, sampler("usampler3D", GL_TEXTURE_3D)},
      {GL_SAMPLER_CUBE, sampler("samplerCube", GL_TEXTURE_CUBE_MAP)},
      {GL_SAMPLER_CUBE_SHADOW, sampler("samplerCubeShadow", GL_TEXTURE_CUBE_MAP)},
      {GL_INT_SAMPLER_CUBE, sampler("isamplerCube", GL_TEXTURE_CUBE_MAP)},
      {GL_UNSIGNED_INT_SAMPLER_CUBE, sampler("usamplerCube", GL_TEXTURE_CUBE_MAP)},
      {GL_SAMPLER_2D_ARRAY, sampler("sampler2DArray", GL_TEXTURE_2D_ARRAY)},
      {GL_SAMPLER_2D_ARRAY_SHADOW, sampler("sampler2DArrayShadow", GL_TEXTURE_2D_ARRAY)},
      {GL_INT_SAMPLER_2D_ARRAY, sampler("isampler2DArray", GL_TEXTURE_2D_ARRAY)},
      {GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, sampler("usampler2DArray", GL_TEXTURE_2D_ARRAY)}};
  const ValueType* found = findIn(kTypes, type);
  if (!found)
    throw inputError("the capture has a value of type {}, which this version does not know. Update framescope", type);
  return *found;
}

}  // namespace framescope::webgl
