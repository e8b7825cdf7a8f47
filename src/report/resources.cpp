#include "report/resources.hpp"

namespace framescope::report {
namespace {

/// Without the kind and quotation marks that a message needs.
std::string bareName(const frame::Model& model, ObjectId id) {
  const std::string name = model.nameOfResource(id);
  const size_t quote = name.find('\'');
  return quote == std::string::npos ? name : name.substr(quote + 1, name.size() - quote - 2);
}

results::UsedResource usedResource(const frame::Model& model, const frame::ResourceUses& uses, ObjectId id) {
  results::UsedResource used{numberOf(id), bareName(model, id)};
  for (const frame::ResourceUse& use : uses.of(id)) {
    used.readers += use.reads;
    (use.event || use.use == frame::Use::QueryResolve ? used.writers : used.uploads) += use.writes;
  }
  return used;
}

const char* wordsFor(frame::Use use) {
  switch (use) {
    case frame::Use::Vertices:
      return "vertices";
    case frame::Use::Indices:
      return "indices";
    case frame::Use::Indirect:
      return "indirect";
    case frame::Use::Attachment:
      return "attachment";
    case frame::Use::Resolve:
      return "resolve";
    case frame::Use::DepthTest:
      return "depth or stencil test";
    case frame::Use::QueryResolve:
      return "query resolve";
    case frame::Use::Read:
      return "read by the page";
    case frame::Use::Binding:
      return "binding";
    default:
      return "copy";
  }
}

}  // namespace

results::Resources resourcesResult(const frame::OpenCapture& capture, const frame::ResourceUses& uses) {
  const frame::Model& model = capture.model();
  results::Resources all{.canvas = model.presented().empty() ? 0 : numberOf(model.presented()[0])};
  for (const results::Resource& resource : capture.resources()) {
    if (resource.kind == "buffer")
      all.buffers.push_back({usedResource(model, uses, ObjectId{resource.id}), resource.bytes});
  }
  for (const auto& [id, texture] : model.textures()) {
    const frame::Extent size = texture.size;
    all.textures.push_back({usedResource(model, uses, id), texture.description(), texture.mipLevels, size.layers,
                            texture.dimension == "3d", size.width == size.height && size.layers % 6 == 0,
                            texture.format->depth, texture.format->stencil});
  }
  return all;
}

results::ResourceUses usesResult(const frame::ResourceUses& uses, ObjectId resource, size_t most) {
  results::ResourceUses listed;
  for (const frame::ResourceUse& use : uses.of(resource)) {
    if (use.reads && listed.readers.size() < most) listed.readers.push_back({use.event, wordsFor(use.use)});
    if (use.writes && (use.event || use.use == frame::Use::QueryResolve) && listed.writers.size() < most)
      listed.writers.push_back({use.event, wordsFor(use.use)});
  }
  return listed;
}

results::Sources sourcesResult(const frame::Model& model, const frame::Event& event) {
  results::Sources sources;
  if (model.pipeline(event) == ObjectId::None) return sources;
  for (const shader::StageCode& code : model.stagesOf(event)) sources[stageName(code.stage)] = code.source;
  return sources;
}

}  // namespace framescope::report
