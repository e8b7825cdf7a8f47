#include "webgpu/rewrite/experiments/shared/sampled_textures.hpp"

#include <algorithm>
#include <set>

#include "base/units.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {
namespace {

std::string_view obstacleToAnyChange(const Texture& texture, const TextureUse& use) {
  if (use.written()) return "is written during the frame";
  if (use.copiedFrom) return "is copied during the frame";
  if (use.shaders.storage) return "is a storage texture";
  if (use.shaders.beforeRaster) return "is read by a vertex shader";
  if (texture.format->depthOrStencil() || texture.samples > 1) return "holds depth or several samples";
  return texture.dimension == "2d" ? "" : "is not two-dimensional";
}

/// The same kind of view, sRGB or not, of a texture that now has this format.
std::string inColourSpaceOf(std::string_view viewFormat, const TextureFormat& format) {
  const std::string_view plain = format.name.substr(0, format.name.find("-srgb"));
  return std::string(plain) + (viewFormat.ends_with("-srgb") ? "-srgb" : "");
}

/// The software adapter reads a compressed texture in the colour space that it was made in, whatever the view says.
void takeFormatOfViews(StreamEditor& editor, const Texture& texture) {
  std::set<std::string_view> formats;
  editor.editViews(texture.id, [&](auto view) { formats.insert(view.format(texture.format->name).text()); });
  if (formats.size() == 1) editor.descriptor<gpu::Texture>(texture.id).setFormat(*formats.begin());
}

void replaceTexture(StreamEditor& editor, const Texture& old, const TextureData& data) {
  const Texture& texture = data.texture;
  auto descriptor = editor.descriptor<gpu::Texture>(texture.id);
  descriptor.setSize(texture.size);
  descriptor.setMipLevelCount(texture.mipLevels);
  descriptor.setFormat(texture.format->name);
  if (texture.format->compressed()) descriptor.setUsage(texture_usage::kTextureBinding);
  for (Value& format : descriptor.editViewFormats()) format = inColourSpaceOf(format.text(), *texture.format);
  editor.editViews(texture.id, [&](gpu::TextureView::Edit view) {
    // A view may need a usage of its own, narrower than the texture's: an sRGB one cannot be storage.
    if (texture.format->compressed()) view.eraseUsage();
    if (view.hasFormat()) view.setFormat(inColourSpaceOf(view.format().text(), *texture.format));
    const uint32_t first = view.baseMipLevel(), count = view.mipLevelCount(old.mipLevels - first);
    const uint32_t newFirst = std::min(first, texture.mipLevels - 1), left = texture.mipLevels - newFirst;
    view.setBaseMipLevel(newFirst);
    view.setMipLevelCount(first + count == old.mipLevels ? left : std::min(count, left));
  });
  if (texture.format->compressed()) takeFormatOfViews(editor, texture);
  editor.dropContents(texture.id);
  std::ranges::move(data.contentsSteps(), std::back_inserter(editor.setup()));
}

}  // namespace

Variant withTextures(Subject& subject, const TextureObstacle& obstacle,
                     const std::function<void(TextureData&)>& change) {
  StreamEditor editor(subject.model);
  std::map<ObjectId, std::string> obstacles;
  const auto obstacleTo = [&](const Texture& texture) -> const std::string& {
    const auto [found, isNew] =
        obstacles.try_emplace(texture.id, obstacleToAnyChange(texture, subject.textures.at(texture.id)));
    if (isNew && found->second.empty() &&
        (found->second = obstacle(texture, subject.textures.at(texture.id))).empty()) {
      TextureData data = TextureData::of(subject.model, texture);
      change(data);
      replaceTexture(editor, texture, data);
    }
    return found->second;
  };
  Variant variant;
  for (const Event* draw : subject.draws()) {
    std::vector<const Texture*> changed;
    std::string reason = "samples no texture";
    uint64_t largest = 0;
    for (const BindingUse& use : subject.shaders.of(*draw)) {
      const Texture* texture = subject.model.findTexture(use.resource);
      if (!texture) continue;
      if (obstacleTo(*texture).empty()) {
        changed.push_back(texture);
      } else if (std::exchange(largest, std::max(largest, texture->bytes())) < texture->bytes()) {
        reason = subject.nameOf(texture->id) + " " + obstacleTo(*texture);
      }
    }
    std::ranges::stable_sort(changed, std::greater(), &Texture::bytes);
    std::vector<std::string> names(changed.size());
    std::ranges::transform(changed, names.begin(), [&](const Texture* texture) { return subject.nameOf(texture->id); });
    variant.effects[draw->id] = changed.empty() ? Effect::skipped(reason) : Effect::on(listOfNames(names));
  }
  variant.stream = editor.finish();
  return variant;
}

}  // namespace framescope::webgpu
