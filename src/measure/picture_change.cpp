#include "measure/picture_change.hpp"

#include <algorithm>

#include "webgpu/model/texture_uses.hpp"

namespace framescope::measure {

PictureChange comparePictures(const Image& first, const Image& second) {
  PictureChange change{.resized = first.width != second.width || first.height != second.height};
  for (size_t y = 0; y < first.height; ++y) {
    for (size_t x = 0; x < first.width; ++x) {
      const size_t one = 4 * (y * first.width + x);
      const size_t other = 4 * (y * second.height / first.height * second.width + x * second.width / first.width);
      int error = 0;
      for (int channel = 0; channel < 4; ++channel)
        error = std::max(error, std::min(255, std::abs(first.level(one + channel) - second.level(other + channel))));
      change.differing += error > 0;
      change.visible += error > PictureChange::kVisibleLevels;
      change.meanError += error;
      change.maxError = std::max(change.maxError, error);
    }
  }
  for (double* sum : {&change.differing, &change.visible, &change.meanError})
    *sum /= static_cast<double>(first.width) * first.height;
  change.identical = change.maxError == 0 && !change.resized;
  return change;
}

ObjectId finalTarget(const webgpu::Model& model) {
  if (!model.presented().empty()) return model.presented()[0];
  for (auto event = model.events().rbegin(); event != model.events().rend(); ++event) {
    for (const webgpu::Attachment& attachment : webgpu::attachmentsOf(model, *event)) {
      const frame::Texture& texture = model.texture(attachment.resolve.value_or(attachment.view).texture);
      if (attachment.slot && texture.samples == 1 && !texture.format->integer()) return texture.id;
    }
  }
  return ObjectId::None;
}

}  // namespace framescope::measure
