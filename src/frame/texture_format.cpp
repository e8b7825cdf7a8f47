#include "frame/texture_format.hpp"

#include "base/error.hpp"

namespace framescope::frame {
namespace {

constexpr TextureFormat kFormats[] = {
#include "webgpu_formats.inc"
};

}  // namespace

const TextureFormat* findFormat(std::string_view name) {
  for (const TextureFormat& format : kFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const TextureFormat& formatNamed(std::string_view name) {
  if (const TextureFormat* format = findFormat(name)) return *format;
  throw inputError("the capture uses the texture format '{}', which this version does not know. Update framescope",
                   name.substr(0, 60));
}

std::string_view featureFor(const TextureFormat& format) {
  if (format.name.starts_with("bc")) return "texture-compression-bc";
  if (format.name.starts_with("astc")) return "texture-compression-astc";
  if (format.compressed()) return "texture-compression-etc2";
  if (format.name == "depth32float-stencil8") return format.name;
  const bool normalised = format.type == ChannelType::Unorm || format.type == ChannelType::Snorm;
  return normalised && !format.depth && format.blockBytes == 2 * format.channels ? "texture-formats-tier1" : "";
}

}  // namespace framescope::frame
