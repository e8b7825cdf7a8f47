#pragma once

#include <cstdint>
#include <string_view>

namespace framescope::frame {

enum class ChannelType { Unorm, Snorm, Uint, Sint, Float };

/// Generated from the IDL's list of formats by api/formats.ts.
struct TextureFormat {
  std::string_view name;
  uint32_t blockWidth;
  uint32_t blockHeight;
  /// Of the colour or depth aspect; what it takes in memory where the layout is the driver's secret.
  uint32_t blockBytes;
  uint32_t channels;
  ChannelType type;
  bool srgb;
  bool depth;
  bool stencil;

  bool compressed() const { return blockWidth > 1; }
  bool depthOrStencil() const { return depth || stencil; }
  bool integer() const { return type == ChannelType::Uint || type == ChannelType::Sint; }
};

/// Null for a name that is not a format.
const TextureFormat* findFormat(std::string_view name);
/// Throws Error(BadInput) for one.
const TextureFormat& formatNamed(std::string_view name);
/// The device feature without which there is no such format, or nothing.
std::string_view featureFor(const TextureFormat& format);

}  // namespace framescope::frame
