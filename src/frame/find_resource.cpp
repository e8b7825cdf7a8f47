#include "frame/find_resource.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace framescope::frame {
namespace {

std::string listOf(const Model& model, const std::vector<ObjectId>& ids) {
  constexpr size_t kMostListed = 12;
  std::string text;
  for (size_t index = 0; index < std::min(ids.size(), kMostListed); ++index) {
    text += fmt::format("\n  --resource {}  {}", numberOf(ids[index]), model.nameOfResource(ids[index]));
  }
  return ids.size() > kMostListed ? text + "\n  and more, which `framescope info --json` lists" : text;
}

}  // namespace

ObjectId findResource(const Model& model, ResourceKind kind, const std::optional<std::string>& label,
                      std::optional<uint32_t> id) {
  const std::string_view noun = kind == ResourceKind::Buffer ? "buffer" : "texture";
  std::vector<ObjectId> all, matching;
  if (kind == ResourceKind::Buffer) {
    for (const auto& entry : model.buffers()) all.push_back(entry.first);
  } else {
    for (const auto& entry : model.textures()) all.push_back(entry.first);
  }
  if (label.has_value() == id.has_value()) {
    throw inputError("name the {} with either --label or --resource.{}", noun, listOf(model, all));
  }
  std::ranges::copy_if(all, std::back_inserter(matching),
                       [&](ObjectId each) { return label ? model.label(each) == *label : numberOf(each) == id; });
  if (matching.size() == 1) return matching[0];
  if (!matching.empty()) {
    throw inputError("{} {}s are labelled '{}'. Choose one:{}", matching.size(), noun, label.value_or(""),
                     listOf(model, matching));
  }
  const std::string wanted = label ? fmt::format("labelled '{}'", *label) : std::to_string(id.value_or(0));
  throw inputError("the capture has no {} {}.{}{}", noun, wanted, all.empty() ? "" : " It has:", listOf(model, all));
}

}  // namespace framescope::frame
