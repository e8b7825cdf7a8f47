#include <algorithm>
#include <cstring>
#include <set>

#include "frame/texels.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/replay/backend.hpp"

namespace framescope::webgpu {
namespace {

std::set<ObjectId> buffersWithTimestamps(const Model& model) {
  std::set<ObjectId> buffers;
  for (const Call& call : model.stream().frame) {
    if (call.op == Op::resolveQuerySet && model.descriptor<gpu::QuerySet>(call.arg(0).object()).type() == "timestamp") {
      buffers.insert(call.arg(3).object());
    }
    if (call.op == Op::copyBufferToBuffer && buffers.contains(call.arg(0).object()))
      buffers.insert(call.arg(2).object());
  }
  return buffers;
}

std::map<ObjectId, uint32_t> lastWrites(const Model& model) {
  std::map<ObjectId, uint32_t> last;
  for (const Event& event : model.events()) {
    for (const Access& access : accessesOf(model, event)) {
      if (access.writes) last[access.resource] = event.end;
    }
  }
  return last;
}

class Comparer {
 public:
  explicit Comparer(const Model& model) : model_(model) {}

  void compare(const Call& expected, const Bytes& replayed) {
    const Bytes original = expected.arg(1).blob().read();
    if (original.size() != replayed.size())
      throw inputError("the capture is damaged: some results do not fit their resource");
    Difference& difference = tallies.try_emplace(expected.self, Difference{expected.self}).first->second;
    const Texture* texture = model_.findTexture(expected.self);
    const TextureRegion region = texture ? TextureRegion::from(expected.arg(0)) : TextureRegion{};
    const size_t unit = texture ? TexelLayout::of(*texture, region).blockBytes : 1;
    difference.total += original.size() / unit;
    if (original == replayed) return;
    for (size_t index = 0; index < original.size() / unit; ++index) {
      if (std::memcmp(&original[index * unit], &replayed[index * unit], unit) == 0 || difference.differing++ > 0)
        continue;
      difference.firstPlace = texture ? placeIn(*texture, region, index)
                                      : fmt::format("byte {}", gpu::BufferRegion(expected.arg(0)).offset() + index);
      firstRegions[expected.self] = region;
    }
  }

  std::map<ObjectId, Difference> tallies;
  std::map<ObjectId, TextureRegion> firstRegions;

 private:
  static std::string placeIn(const Texture& texture, const TextureRegion& region, size_t block) {
    const uint32_t across = std::max(1U, region.size.width / texture.format->blockWidth);
    std::string place = fmt::format("({}, {})", block % across * texture.format->blockWidth,
                                    region.origin.y + block / across * texture.format->blockHeight);
    if (texture.size.layers > 1) place += fmt::format(" of layer {}", region.origin.z);
    if (texture.mipLevels > 1) place += fmt::format(" of mip {}", region.mipLevel);
    return place;
  }

  const Model& model_;
};

CallStream withReads(CallStream stream, const std::vector<const Call*>& results) {
  for (const Call* result : results) stream.frame.push_back({Op::read, result->self, {result->arg(0)}});
  return stream;
}

/// The resources that do not come out the same in every replay.
std::set<ObjectId> unrepeatableResources(Replay& replay, const std::vector<const Call*>& results) {
  constexpr int kRuns = 4;
  std::set<ObjectId> resources;
  std::vector<Hash> first;
  for (int run = 0; run < kRuns; ++run) {
    size_t index = 0;
    replay.run([&](const Bytes& replayed) {
      if (run == 0) first.push_back(hashOf(replayed));
      if (hashOf(replayed) != first[index]) resources.insert(results[index]->self);
      ++index;
    });
  }
  return resources;
}

/// One pixel for each block of the layer in which `first` lies.
Image differencePicture(Replay& replay, const std::vector<const Call*>& results, const Texture& texture,
                        const TextureRegion& first) {
  const TextureFormat& format = *texture.format;
  const TexelLayout layout = TexelLayout::of(texture, first);
  Image image{first.size.width / format.blockWidth};
  auto result = results.begin();
  replay.run([&](const Bytes& replayed) {
    const Call& expected = **result++;
    if (expected.self != texture.id) return;
    const TextureRegion band = TextureRegion::from(expected.arg(0));
    if (band.mipLevel != first.mipLevel || band.origin.z != first.origin.z || band.aspect != first.aspect) return;
    const Bytes original = expected.arg(1).blob().read();
    for (size_t offset = 0; offset < original.size(); offset += layout.blockBytes) {
      const Texel texel = format.compressed() ? Texel{} : decodeTexel(format, layout, &original[offset]);
      const double brightness = (texel[0] + texel[1] + texel[2]) / std::min(format.channels, 3U);
      const auto grey = static_cast<uint8_t>(brightness > 0 ? std::min(brightness, 1.0) * 128 : 0);
      const bool same = std::memcmp(&original[offset], &replayed[offset], layout.blockBytes) == 0;
      const auto pixel = same ? std::array<uint8_t, 4>{grey, grey, grey, 255} : std::array<uint8_t, 4>{255, 0, 0, 255};
      image.rgba.insert(image.rgba.end(), pixel.begin(), pixel.end());
    }
    image.height += TexelLayout::of(texture, band).rows;
  });
  return image;
}

}  // namespace

Verification Backend::verify(const frame::Model& any, const Calls& recorded) {
  const Model& model = Model::of(any);
  const std::set<ObjectId> timestamps = buffersWithTimestamps(model);
  std::vector<const Call*> results;
  for (const Call& result : recorded) {
    if (!timestamps.contains(result.self)) results.push_back(&result);
  }
  Comparer comparer(model);
  Replay replay = session_.prepare(withReads(model.stream(), results));
  auto result = results.begin();
  replay.run([&](const Bytes& replayed) { comparer.compare(**result++, replayed); });

  Verification verification{.compared = comparer.tallies.size(), .skipped = {timestamps.begin(), timestamps.end()}};
  for (const auto& [id, difference] : comparer.tallies) {
    if (difference.differing > 0) verification.differences.push_back(difference);
  }
  if (verification.identical()) return verification;
  const std::set<ObjectId> unrepeatable = unrepeatableResources(replay, results);
  for (Difference& each : verification.differences) each.unrepeatable = unrepeatable.contains(each.resource);
  std::map<ObjectId, uint32_t> last = lastWrites(model);
  std::ranges::stable_sort(verification.differences, {}, [&](const Difference& each) { return last[each.resource]; });
  for (const Difference& difference : verification.differences) {
    const Texture* texture = model.findTexture(difference.resource);
    if (!texture) continue;
    verification.picture = differencePicture(replay, results, *texture, comparer.firstRegions[texture->id]);
    break;
  }
  return verification;
}

}  // namespace framescope::webgpu
