// All that is in force at an event.
#include <algorithm>

#include <fmt/format.h>

#include "shader/wgsl/module_text.hpp"
#include "shader/wgsl/types.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/descriptor_facts.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/model/texture_uses.hpp"

namespace framescope::webgpu {
namespace {

constexpr Stage kAllStages[] = {Stage::Vertex, Stage::Fragment, Stage::Compute};

results::Place placeOf(const View& view, uint32_t slice = 0) {
  return {numberOf(view.texture), view.baseMipLevel, view.baseLayer + slice};
}

class StateReader {
 public:
  StateReader(const Model& model, ShaderUses& shaders, const Event& event)
      : model_(model), shaders_(shaders), event_(event), pipelineId_(model.pipeline(event)) {}

  results::EventState read() {
    results::EventState state{argumentFacts(model_.call(event_)), operands(), targets()};
    if (!model_.findCreation(pipelineId_)) return state;
    state.pipeline = pipeline();
    state.bindings = bindings();
    if (event_.kind != EventKind::Draw) return state;
    state.vertexBuffers = vertexBuffers();
    state.dynamic = dynamicFacts();
    if (const Call* set = model_.stateCall(event_, Op::setIndexBuffer); set && isIndexedDraw(model_.call(event_).op))
      state.indexBuffer = {numberOf(set->arg(0).object()), std::string(set->arg(1).text()), set->arg(2).u64()};
    return state;
  }

 private:
  gpu::Pipeline descriptor() const { return model_.pipelineOf(event_); }

  std::vector<results::Operand> operands() const {
    std::vector<results::Operand> list;
    const Call& call = model_.call(event_);
    for (const Access& access : event_.isScope() ? std::vector<Access>{} : accessesOf(model_, call)) {
      results::Place place{numberOf(access.resource)};
      if (const gpu::TexelCopyTextureInfo end(call.arg(access.writes ? 1 : 0)); model_.findTexture(access.resource))
        place = {place.resource, end.mipLevel(), end.origin().z};
      list.push_back({place, access.use == Use::Indirect ? "arguments" : access.writes ? "destination" : "source"});
    }
    return list;
  }

  std::vector<results::Target> targets() const {
    std::vector<results::Target> list;
    const Event& pass = event_.pass ? model_.event(event_.pass) : event_;
    const gpu::RenderPass described(model_.call(pass));
    for (const Attachment& attachment : attachmentsOf(model_, pass)) {
      const Value& part = attachment.in(described);
      const std::string role = attachment.slot ? fmt::format("colour {}", *attachment.slot) : "depth";
      results::Target target{{placeOf(attachment.view, gpu::RenderPassColorAttachment(part).depthSlice()), role}};
      for (const auto& [name, value] : part.members()) addFact(target.facts, name, value);
      if (attachment.slot && model_.findCreation(pipelineId_))
        std::ranges::move(blendFacts(descriptor().fragment().targets()[*attachment.slot]),
                          std::back_inserter(target.facts));
      if (attachment.resolve) target.resolve = placeOf(*attachment.resolve);
      list.push_back(std::move(target));
    }
    return list;
  }

  results::PipelineStage stage(Stage kind) {
    const auto state = stageOf(descriptor(), kind);
    const auto [module, entry] = shaders_.stage(pipelineId_, kind);
    results::FactList facts;
    addFact(facts, "module", model_.label(state.module()));
    wgsl::PipelineConstants constants;
    for (const auto& [name, value] : state.constants()) {
      constants[name] = value.number();
      addFact(facts, "override " + name, value);
    }
    if (entry && kind == Stage::Compute)
      addFact(facts, "workgroup size", workgroupSizeText(*module, *entry, constants));
    return {std::string(stageName(kind)), std::string(entry ? entry->name : state.entryPoint()), facts};
  }

  results::Pipeline pipeline() {
    results::Pipeline result{std::string(model_.label(pipelineId_)),
                             descriptor().layout().getIf<ObjectId>() ? "explicit" : "automatic"};
    for (const Stage kind : kAllStages) {
      if (stageOf(descriptor(), kind)) result.stages.push_back(stage(kind));
    }
    if (event_.kind != EventKind::Draw) return result;
    result.primitive = primitiveFacts(descriptor().primitive());
    result.multisample = multisampleFacts(descriptor().multisample());
    if (descriptor().hasDepthStencil()) result.depthStencil = depthStencilFacts(descriptor().depthStencil());
    return result;
  }

  /// Adds what the shaders call a binding, and which of them use it.
  void addDeclaration(results::Binding& bound) {
    const auto isIt = [&](const wgsl::Binding& each) {
      return each.group == bound.group && each.binding == bound.binding;
    };
    const wgsl::Decl* variable = nullptr;
    for (const Stage kind : kAllStages) {
      const auto [module, entry] = shaders_.stage(pipelineId_, kind);
      bound.unknownUse = bound.unknownUse || (module && !entry);
      if (!entry) continue;
      if (const auto used = std::ranges::find_if(entry->bindings, isIt); used != entry->bindings.end()) {
        variable = used->variable;
        bound.stages.emplace_back(stageName(kind));
      } else if (const auto declared = std::ranges::find_if(module->bindings(), isIt);
                 !variable && declared != module->bindings().end()) {
        variable = declared->variable;
      }
    }
    if (!variable) return;
    bound.name = variable->name;
    bound.type = wgsl::typeName(variable->type);
    if (variable->space == wgsl::AddressSpace::Uniform) bound.space = "uniform";
    if (variable->space == wgsl::AddressSpace::Storage)
      bound.space = fmt::format("storage, {}", accessName(variable->access));
  }

  std::vector<results::Binding> bindings() {
    std::vector<results::Binding> list;
    for (const Binding& bound : model_.bindings(event_)) {
      results::Binding& entry = list.emplace_back(results::Binding{.group = bound.group, .binding = bound.binding});
      addDeclaration(entry);
      const Call* made = model_.findCreation(bound.object);
      if (made && made->op == Op::createBuffer) {
        entry.place = {numberOf(bound.resource)};
        entry.offset = bound.offset;
        entry.size = bound.size;
      } else if (made && made->op == Op::createView) {
        entry.place = placeOf(model_.view(bound.object));
      } else if (made && made->op == Op::createSampler) {
        entry.sampler = samplerFacts(gpu::Sampler(*made));
      }
    }
    return list;
  }

  results::VertexBufferAttribute attribute(gpu::VertexAttribute attribute) {
    results::VertexBufferAttribute result{attribute.shaderLocation(), std::string(attribute.format().text()),
                                          attribute.offset()};
    if (const wgsl::EntryPoint* entry = shaders_.stage(pipelineId_, Stage::Vertex).entry) {
      for (const wgsl::IoVariable& input : entry->inputs) {
        if (input.location == result.location) result.name = input.name;
      }
    }
    return result;
  }

  std::vector<results::VertexBuffer> vertexBuffers() {
    std::vector<results::VertexBuffer> list;
    const auto layouts = descriptor().vertex().buffers();
    for (uint32_t slot = 0; slot < layouts.size(); ++slot) {
      const Call* set = model_.stateCall(event_, Op::setVertexBuffer, slot);
      if (!layouts[slot] || !set) continue;
      list.push_back({slot, numberOf(set->arg(1).object()), set->arg(2).u64(), layouts[slot].arrayStride(),
                      std::string(layouts[slot].stepMode().text())});
      for (const auto each : layouts[slot].attributes()) list.back().attributes.push_back(attribute(each));
    }
    return list;
  }

  results::FactList dynamicFacts() const {
    const auto argumentsOf = [&](Op op, const char* fallback) {
      const Call* set = model_.stateCall(event_, op);
      return set ? valueText(set->args) : fallback;
    };
    return {{"viewport", argumentsOf(Op::setViewport, "the whole target")},
            {"scissorRect", argumentsOf(Op::setScissorRect, "the whole target")},
            {"blendConstant", argumentsOf(Op::setBlendConstant, "0, 0, 0, 0")},
            {"stencilReference", argumentsOf(Op::setStencilReference, "0")}};
  }

  const Model& model_;
  ShaderUses& shaders_;
  const Event& event_;
  ObjectId pipelineId_;
};

}  // namespace

results::EventState OpenCapture::stateAt(const Event& event) const {
  results::EventState state = StateReader(model_, shaders_, event).read();
  state.stack = stackOf(event);
  return state;
}

}  // namespace framescope::webgpu
