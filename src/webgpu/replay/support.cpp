#include "webgpu/replay/support.hpp"

#include <cctype>
#include <set>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "webgpu/model/descriptors.hpp"

namespace framescope::webgpu {
namespace {

/// Dawn spells "shader-f16" as ShaderF16 or as the WGSL extension f16.
std::string lettersOf(std::string_view text) {
  std::string letters;
  for (const unsigned char character : text) {
    if (std::isalnum(character)) letters += static_cast<char>(std::tolower(character));
  }
  return letters;
}

bool mentions(std::string_view message, std::string_view name) {
  if (name.starts_with("shader-")) name.remove_prefix(7);
  return lettersOf(message).find(lettersOf(name)) != std::string::npos;
}

}  // namespace

void checkFormats(const Model& model, const browser::AdapterInfo& adapter) {
  for (const auto& [id, texture] : model.textures()) {
    const std::string_view feature = featureFor(*texture.format);
    if (feature.empty() || adapter.hasFeature(feature)) continue;
    throw browserError("{} is {}, which needs the feature {}. {} lacks it: replay on a GPU that has it",
                       model.nameOfResource(id), texture.format->name, feature, adapter.name());
  }
}

std::string whatTheAdapterLacks(const CallStream& stream, const browser::AdapterInfo& adapter,
                                std::string_view message) {
  std::set<std::string> lacking, mentioned;
  const auto add = [&](std::string_view name, const std::string& text) {
    (mentions(message, name) ? mentioned : lacking).insert(text);
  };
  for (const Call& call : stream.setup) {
    if (call.op != Op::requestDevice) continue;
    for (const auto feature : gpu::Device(call).requiredFeatures()) {
      if (!adapter.hasFeature(feature.text())) add(feature.text(), fmt::format("the feature {}", feature.text()));
    }
    for (const auto& [name, value] : gpu::Device(call).requiredLimits()) {
      const auto limit = adapter.limits.find(name);
      if (!name.starts_with("max") || limit == adapter.limits.end() || value.u64() <= limit->second) continue;
      add(name, fmt::format("{} of {} (it has {})", name, value.u64(), limit->second));
    }
  }
  if (lacking.empty() && mentioned.empty()) return {};
  return fmt::format("\nThe page's device had what {} lacks: {}. Replay on a GPU that has it", adapter.name(),
                     fmt::join(mentioned.empty() ? lacking : mentioned, ", "));
}

}  // namespace framescope::webgpu
