// Words for events.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/units.hpp"
#include "webgpu/model/access.hpp"

namespace framescope::webgpu {
namespace {

constexpr std::string_view kBabylonPrefix = "BabylonWebGPUDevice";

/// Engines wrap the name that the developer chose in words and serial numbers of their own.
std::string withoutEngineWrapping(std::string_view label) {
  for (const std::string_view prefix : {"renderPipeline_", "computePipeline_compute_", "computePipeline_"}) {
    if (!label.starts_with(prefix)) continue;
    label.remove_prefix(prefix.size());
    const size_t last = label.find_last_not_of("0123456789");
    if (prefix == "renderPipeline_" && last != std::string_view::npos && label[last] == '_')
      label = label.substr(0, last);
    return std::string(label);
  }
  constexpr std::string_view kSuffix = " - RenderPass";
  if (const size_t start = label.find("] - "); label.starts_with('[') && start != std::string_view::npos) {
    label.remove_prefix(start + 4);
    if (label.ends_with(kSuffix)) label.remove_suffix(kSuffix.size());
  }
  return std::string(label);
}

std::string nameOfRenderPass(const Model& model, const Event& event) {
  const std::vector<Access> attachments = accessesOf(model, event);
  for (const Access& attachment : attachments) {
    const Texture* texture = model.findTexture(attachment.resource);
    if (texture && texture->canvas) return "canvas pass";
  }
  for (const Access& attachment : attachments) {
    if (!model.label(attachment.resource).empty()) return std::string(model.label(attachment.resource));
  }
  return "render pass";
}

/// A pass that runs several pipelines is no one of them, and its time must not be read as that of the first.
std::string nameOfComputePass(const Model& model, const Event& event) {
  std::set<ObjectId> dispatched;
  ObjectId current = ObjectId::None;
  for (uint32_t index = event.call; index < event.end; ++index) {
    const Call& call = model.stream().frame[index];
    if (call.op == Op::setPipeline) current = call.arg(0).object();
    if (eventKindOf(call.op) == EventKind::Dispatch) dispatched.insert(current);
  }
  std::set<std::string> names;
  for (const ObjectId pipeline : dispatched) names.insert(withoutEngineWrapping(model.label(pipeline)));
  if (names.size() > 1) return fmt::format("compute pass of {} pipelines", dispatched.size());
  return names.empty() || names.begin()->empty() ? "compute pass" : *names.begin();
}

std::string nameOfPass(const Model& model, const Event& event) {
  const std::string_view label = model.labelOf(event);
  if (!label.empty() && !label.starts_with("computeGroup_")) return withoutEngineWrapping(label);
  if (model.call(event).op == Op::beginRenderPass) return nameOfRenderPass(model, event);
  return nameOfComputePass(model, event);
}

/// The label of a draw's index buffer, or else of its first vertex buffer.
std::string_view meshOf(const Model& model, const Event& event) {
  if (event.kind != EventKind::Draw) return {};
  const bool indexed = isIndexedDraw(model.call(event).op);
  const Call* set =
      indexed ? model.stateCall(event, Op::setIndexBuffer) : model.stateCall(event, Op::setVertexBuffer, 0);
  const std::string_view label = set ? model.label(set->arg(indexed ? 0 : 1).object()) : "";
  return label.starts_with(kBabylonPrefix) ? "" : label;
}

/// Babylon.js labels a pipeline with its formats alone. The names of the mesh and of the effect are in the labels of
/// uniform buffers: "…=12-ball_UniformList:world,visibility…" and "…=23-leftOver-fxaa+fxaa@…".
std::string_view nameInBabylon(const Model& model, const Event& event) {
  constexpr std::string_view kEffect = "leftOver-";
  std::string_view effect;
  for (const Binding& binding : model.bindings(event)) {
    std::string_view label = model.label(binding.resource);
    if (!label.starts_with(kBabylonPrefix)) continue;
    label.remove_prefix(label.find('-') + 1);
    if (const size_t end = label.find("_UniformList:world,visibility"); end != std::string_view::npos)
      return label.substr(0, end);
    if (label.starts_with(kEffect)) effect = label.substr(0, label.find('@')).substr(kEffect.size());
  }
  return effect.substr(effect.find('+') + 1);
}

std::string nameOfWork(const Model& model, const Event& event) {
  if (const capture::Subject* subject = model.subjectOf(event); subject && !subject->objectName().empty())
    return subject->name();
  const std::string_view pipeline = model.label(model.pipeline(event)), mesh = meshOf(model, event);
  // three.js shares a pipeline between materials, under the name of the first, which may be another mesh's.
  if (pipeline.starts_with("renderPipeline_") && !mesh.empty()) return std::string(mesh);
  const std::string_view inBabylon = pipeline.starts_with("RenderPipeline_") ? nameInBabylon(model, event) : "";
  std::string name = inBabylon.empty() ? withoutEngineWrapping(pipeline) : std::string(inBabylon);
  const Event* parent = model.findEvent(event.parent);
  if (name.empty() && parent && parent->kind == EventKind::Group) name = model.labelOf(*parent);
  return name.empty() ? std::string(nameOf(model.call(event).op)) : name;
}

std::string detailOfPass(const Model& model, const Event& event) {
  const std::vector<Access> attachments = accessesOf(model, event);
  const Texture* first = attachments.empty() ? nullptr : model.findTexture(attachments[0].resource);
  return first ? first->description() : "";
}

std::string detailOfCopy(const Model& model, const Event& event) {
  std::string text;
  for (const Access& end : accessesOf(model, event))
    text += (text.empty() ? "" : " to ") + model.nameOfResource(end.resource);
  return text;
}

}  // namespace

std::string_view Model::labelOf(const Event& event) const {
  if (event.kind == EventKind::Group) return call(event).arg(0).text();
  return event.kind == EventKind::Pass ? call(event).label() : "";
}

std::string Model::nameOf(const Event& event) const {
  if (event.kind == EventKind::Pass) return nameOfPass(*this, event);
  if (event.kind == EventKind::Group) return std::string(labelOf(event));
  return event.isWork() ? nameOfWork(*this, event) : std::string(capture::nameOf(call(event).op));
}

std::string Model::detailOf(const Event& event) const {
  const Call& call = this->call(event);
  if (event.kind == EventKind::Pass) return detailOfPass(*this, event);
  if (event.kind == EventKind::Copy) return detailOfCopy(*this, event);
  if (event.kind == EventKind::Group) return {};
  if (call.op == Op::dispatchWorkgroups) {
    return fmt::format("{}x{}x{} workgroups", call.arg(0).u32(), call.arg(1).u32(1), call.arg(2).u32(1));
  }
  if (call.op != Op::draw && call.op != Op::drawIndexed)
    return "indirect, from " + nameOfResource(call.arg(0).object());
  const bool indexed = call.op == Op::drawIndexed;
  const std::string_view mesh = meshOf(*this, event);
  const uint32_t instances = call.arg(1).u32(1);
  return fmt::format("{} {}{}{}", countText(call.arg(0).u32()), indexed ? "indices" : "vertices",
                     mesh.empty() || mesh == nameOfWork(*this, event) ? "" : fmt::format(" of '{}'", mesh),
                     instances == 1 ? "" : fmt::format(" x {} instances", countText(instances)));
}

}  // namespace framescope::webgpu
