#include "frame/replay/compare_results.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "frame/texels.hpp"

namespace framescope::frame {
namespace {

class Comparer {
 public:
  explicit Comparer(const TextureOf& textureOf) : textureOf_(textureOf) {}

  void compare(const Call& expected, const Bytes& replayed) {
    const Bytes original = expected.arg(1).blob().read();
    if (original.size() != replayed.size())
      throw inputError("the capture is damaged: some results do not fit their resource");
    Difference& difference = tallies.try_emplace(expected.self, Difference{expected.self}).first->second;
    const Texture* texture = textureOf_(expected);
    const TextureRegion region = texture ? TextureRegion::from(expected.arg(0)) : TextureRegion{};
    const size_t unit = texture ? TexelLayout::of(*texture, region).blockBytes : 1;
    difference.total += original.size() / unit;
    if (original == replayed) return;
    for (size_t index = 0; index < original.size() / unit; ++index) {
      if (std::memcmp(&original[index * unit], &replayed[index * unit], unit) == 0 || difference.differing++ > 0)
        continue;
      difference.firstPlace =
          texture ? placeIn(*texture, region, index) : fmt::format("byte {}", expected.arg(0)["offset"].u64() + index);
      firstResults[expected.self] = &expected;
    }
  }

  std::map<ObjectId, Difference> tallies;
  std::map<ObjectId, const Call*> firstResults;

 private:
  static std::string placeIn(const Texture& texture, const TextureRegion& region, size_t block) {
    const uint32_t across = std::max(1U, region.size.width / texture.format->blockWidth);
    std::string place = fmt::format("({}, {})", block % across * texture.format->blockWidth,
                                    region.origin.y + block / across * texture.format->blockHeight);
    if (texture.size.layers > 1) place += fmt::format(" of layer {}", region.origin.z);
    if (texture.mipLevels > 1) place += fmt::format(" of mip {}", region.mipLevel);
    return place;
  }

  const TextureOf& textureOf_;
};

/// The resources that do not come out the same in every replay.
std::set<ObjectId> unrepeatableResources(const RunWithReads& replay, const std::vector<const Call*>& results) {
  constexpr int kRuns = 4;
  std::set<ObjectId> resources;
  std::vector<Hash> first;
  for (int run = 0; run < kRuns; ++run) {
    size_t index = 0;
    replay([&](const Bytes& replayed) {
      if (run == 0) first.push_back(hashOf(replayed));
      if (hashOf(replayed) != first[index]) resources.insert(results[index]->self);
      ++index;
    });
  }
  return resources;
}

/// One pixel for each block of the layer in which `first` lies.
Image differencePicture(const RunWithReads& replay, const std::vector<const Call*>& results, const Texture& texture,
                        const TextureRegion& first) {
  const TextureFormat& format = *texture.format;
  const TexelLayout layout = TexelLayout::of(texture, first);
  Image image{first.size.width / format.blockWidth};
  auto result = results.begin();
  replay([&](const Bytes& replayed) {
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

Verification compareResults(const std::vector<const Call*>& results, const RunWithReads& replay,
                            const TextureOf& textureOf, std::map<ObjectId, uint32_t> lastWrites) {
  Comparer comparer(textureOf);
  auto result = results.begin();
  replay([&](const Bytes& replayed) { comparer.compare(**result++, replayed); });

  Verification verification{.compared = comparer.tallies.size()};
  for (const auto& [id, difference] : comparer.tallies) {
    if (difference.differing > 0) verification.differences.push_back(difference);
  }
  if (verification.identical()) return verification;

  const std::set<ObjectId> unrepeatable = unrepeatableResources(replay, results);
  for (Difference& each : verification.differences) each.unrepeatable = unrepeatable.contains(each.resource);
  std::ranges::stable_sort(verification.differences, {},
                           [&](const Difference& each) { return lastWrites[each.resource]; });
  for (const Difference& difference : verification.differences) {
    const Call& first = *comparer.firstResults[difference.resource];
    const Texture* texture = textureOf(first);
    if (!texture) continue;
    verification.picture = differencePicture(replay, results, *texture, TextureRegion::from(first.arg(0)));
    break;
  }
  return verification;
}

}  // namespace framescope::frame
