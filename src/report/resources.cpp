#include "report/resources.hpp"

#include "base/json.hpp"

namespace framescope::report {
namespace {

/// Without the kind and quotation marks that a message needs.
std::string bareName(const webgpu::Model& model, ObjectId id) {
  const std::string name = model.nameOfResource(id);
  const size_t quote = name.find('\'');
  return quote == std::string::npos ? name : name.substr(quote + 1, name.size() - quote - 2);
}

Json usedResourceJson(const webgpu::Model& model, const webgpu::ResourceUses& uses, ObjectId id) {
  size_t readers = 0, writers = 0, uploads = 0;
  for (const webgpu::ResourceUse& use : uses.of(id)) {
    readers += use.reads;
    (use.event ? writers : uploads) += use.writes;
  }
  return {{"id", numberOf(id)},
          {"name", bareName(model, id)},
          {"readers", readers},
          {"writers", writers},
          {"uploads", uploads}};
}

const char* wordsFor(webgpu::Use use) {
  switch (use) {
    case webgpu::Use::Vertices:
      return "vertices";
    case webgpu::Use::Indices:
      return "indices";
    case webgpu::Use::Indirect:
      return "indirect";
    case webgpu::Use::Attachment:
      return "attachment";
    case webgpu::Use::Resolve:
      return "resolve";
    case webgpu::Use::Binding:
      return "binding";
    default:
      return "copy";
  }
}

}  // namespace

Json resourcesJson(const webgpu::Model& model, const webgpu::ResourceUses& uses) {
  Json buffers = Json::array(), textures = Json::array();
  for (const auto& [id, buffer] : model.buffers()) {
    if (!model.descriptor(id).has("internal"))
      buffers.emplace_back(usedResourceJson(model, uses, id))["size"] = buffer.size;
  }
  for (const auto& [id, texture] : model.textures()) {
    Json& entry = textures.emplace_back(usedResourceJson(model, uses, id));
    entry.update({{"description", texture.description()},
                  {"mips", texture.mipLevels},
                  {"layers", texture.size.layers},
                  {"volume", texture.dimension == "3d"},
                  {"mayBeCube", texture.size.width == texture.size.height && texture.size.layers % 6 == 0},
                  {"depth", texture.format->depth},
                  {"stencil", texture.format->stencil}});
  }
  Json json{{"buffers", std::move(buffers)}, {"textures", std::move(textures)}};
  if (!model.presented().empty()) json["canvas"] = numberOf(model.presented()[0]);
  return json;
}

Json resourceUsesJson(const webgpu::ResourceUses& uses, ObjectId resource, size_t most) {
  Json readers = Json::array(), writers = Json::array();
  for (const webgpu::ResourceUse& use : uses.of(resource)) {
    if (use.reads && readers.size() < most) readers.push_back({{"event", use.event}, {"as", wordsFor(use.use)}});
    if (use.writes && use.event && writers.size() < most)
      writers.push_back({{"event", use.event}, {"as", wordsFor(use.use)}});
  }
  return {{"readers", std::move(readers)}, {"writers", std::move(writers)}};
}

}  // namespace framescope::report
