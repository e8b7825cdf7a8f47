#include "report/event_state.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/json.hpp"
#include "report/descriptor_facts.hpp"
#include "report/events.hpp"
#include "report/shader/module_text.hpp"
#include "shader/wgsl/types.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/rewrite/rerun.hpp"

namespace framescope::report {
namespace {

constexpr shader::Stage kAllStages[] = {shader::Stage::Vertex, shader::Stage::Fragment, shader::Stage::Compute};

class StateJson {
 public:
  StateJson(const webgpu::Model& model, webgpu::ShaderUses& shaders, const frame::Event& event)
      : model_(model), shaders_(shaders), event_(event), pipelineId_(model.pipeline(event)) {}

  Json write() {
    Json json{{"arguments", argumentFacts(model_.call(event_))}, {"operands", operands()}, {"targets", targets()}};
    if (!model_.findCreation(pipelineId_)) return json;
    json["pipeline"] = pipeline();
    json["bindings"] = bindings();
    if (event_.kind != frame::EventKind::Draw) return json;
    json["vertexBuffers"] = vertexBuffers();
    json["dynamic"] = dynamicFacts();
    if (const Call* set = model_.stateCall(event_, Op::setIndexBuffer);
        set && webgpu::isIndexedDraw(model_.call(event_).op)) {
      json["indexBuffer"] = {
          {"resource", numberOf(set->arg(0).object())}, {"format", set->arg(1).text()}, {"offset", set->arg(2).u64()}};
    }
    return json;
  }

 private:
  const Value& descriptor() const { return model_.descriptor(pipelineId_); }

  /// The two ends of a copy, and the buffers of an indirect call.
  Json operands() const {
    Json list = Json::array();
    const Call& call = model_.call(event_);
    for (const webgpu::Access& access : event_.isScope() ? std::vector<webgpu::Access>{} : accessesOf(model_, call)) {
      const char* role = access.use == webgpu::Use::Indirect ? "arguments" : access.writes ? "destination" : "source";
      Json& entry = list.emplace_back(Json{{"role", role}, {"resource", numberOf(access.resource)}});
      if (!model_.findTexture(access.resource)) continue;
      const Value& end = call.arg(access.writes ? 1 : 0);
      entry.update({{"mip", end["mipLevel"].u32()}, {"layer", frame::Origin::from(end["origin"]).z}});
    }
    return list;
  }

  static Json viewJson(const frame::View& view, uint32_t slice = 0) {
    return {{"resource", numberOf(view.texture)}, {"mip", view.baseMipLevel}, {"layer", view.baseLayer + slice}};
  }

  Json targets() const {
    Json list = Json::array();
    const frame::Event& pass = event_.pass ? model_.event(event_.pass) : event_;
    const webgpu::gpu::RenderPass described(model_.call(pass));
    for (const webgpu::Attachment& attachment : webgpu::attachmentsOf(model_, pass)) {
      const Value& part = attachment.in(described);
      Json facts = Json::object();
      for (const auto& [name, value] : part.members()) {
        if (const std::string text = valueText(value); !text.empty()) facts[name] = text;
      }
      if (attachment.slot && model_.findCreation(pipelineId_))
        facts.update(blendFacts(descriptor()["fragment"]["targets"][*attachment.slot]));
      Json& entry = list.emplace_back(viewJson(attachment.view, part["depthSlice"].u32()));
      entry["role"] = attachment.slot ? fmt::format("colour {}", *attachment.slot) : "depth";
      entry["facts"] = std::move(facts);
      if (attachment.resolve) entry["resolve"] = viewJson(*attachment.resolve);
    }
    return list;
  }

  Json stage(shader::Stage kind) {
    const Value& state = descriptor()[stageName(kind)];
    const auto [module, entry] = shaders_.stage(pipelineId_, kind);
    Json facts = Json::object();
    if (const std::string_view label = model_.label(state["module"].object()); !label.empty()) facts["module"] = label;
    wgsl::PipelineConstants constants;
    for (const auto& [name, value] : state["constants"].members()) {
      constants[name] = value.number();
      facts["override " + name] = valueText(value);
    }
    if (entry && kind == shader::Stage::Compute)
      facts["workgroup size"] = workgroupSizeText(*module, *entry, constants);
    return {{"stage", stageName(kind)},
            {"entryPoint", entry ? entry->name : state["entryPoint"].text()},
            {"facts", std::move(facts)}};
  }

  Json pipeline() {
    Json json{{"label", model_.label(pipelineId_)},
              {"layout", descriptor()["layout"].getIf<ObjectId>() ? "explicit" : "automatic"},
              {"stages", Json::array()}};
    for (const shader::Stage kind : kAllStages) {
      if (descriptor().has(stageName(kind))) json["stages"].push_back(stage(kind));
    }
    if (event_.kind != frame::EventKind::Draw) return json;
    json["primitive"] = primitiveFacts(descriptor());
    json["multisample"] = multisampleFacts(descriptor());
    if (descriptor().has("depthStencil")) json["depthStencil"] = depthStencilFacts(descriptor());
    return json;
  }

  /// Adds what the shaders call a binding, and which of them use it.
  void addDeclaration(Json& json, const webgpu::Binding& bound) {
    json["stages"] = Json::array();
    const auto isIt = [&](const wgsl::Binding& each) {
      return each.group == bound.group && each.binding == bound.binding;
    };
    const wgsl::Decl* variable = nullptr;
    for (const shader::Stage kind : kAllStages) {
      const auto [module, entry] = shaders_.stage(pipelineId_, kind);
      if (module && !entry) json["unknownUse"] = true;
      if (!entry) continue;
      if (const auto used = std::ranges::find_if(entry->bindings, isIt); used != entry->bindings.end()) {
        variable = used->variable;
        json["stages"].push_back(stageName(kind));
      } else if (const auto declared = std::ranges::find_if(module->bindings(), isIt);
                 !variable && declared != module->bindings().end()) {
        variable = declared->variable;
      }
    }
    if (!variable) return;
    json.update({{"name", variable->name}, {"type", wgsl::typeName(variable->type)}});
    if (variable->space == wgsl::AddressSpace::Uniform) json["space"] = "uniform";
    if (variable->space == wgsl::AddressSpace::Storage)
      json["space"] = fmt::format("storage, {}", accessName(variable->access));
  }

  Json bindings() {
    Json list = Json::array();
    for (const webgpu::Binding& bound : model_.bindings(event_)) {
      Json& entry = list.emplace_back(Json{{"group", bound.group}, {"binding", bound.binding}});
      addDeclaration(entry, bound);
      const Call* made = model_.findCreation(bound.object);
      if (made && made->op == Op::createBuffer) {
        entry.update({{"resource", numberOf(bound.resource)}, {"offset", bound.offset}, {"size", bound.size}});
      } else if (made && made->op == Op::createView) {
        entry.update(viewJson(model_.view(bound.object)));
      } else if (made && made->op == Op::createSampler) {
        entry["sampler"] = samplerFacts(made->arg(0));
      }
    }
    return list;
  }

  Json attribute(const Value& attribute) {
    const uint32_t location = attribute["shaderLocation"].u32();
    Json json{{"location", location}, {"format", attribute["format"].text()}, {"offset", attribute["offset"].u64()}};
    if (const wgsl::EntryPoint* entry = shaders_.stage(pipelineId_, shader::Stage::Vertex).entry) {
      for (const wgsl::IoVariable& input : entry->inputs) {
        if (input.location == location) json["name"] = input.name;
      }
    }
    return json;
  }

  Json vertexBuffers() {
    Json list = Json::array();
    const Array& layouts = descriptor()["vertex"]["buffers"].elements();
    for (uint32_t slot = 0; slot < layouts.size(); ++slot) {
      const Call* set = model_.stateCall(event_, Op::setVertexBuffer, slot);
      if (layouts[slot].isNull() || !set) continue;
      Json attributes = Json::array();
      for (const Value& each : layouts[slot]["attributes"].elements()) attributes.push_back(attribute(each));
      list.push_back({{"slot", slot},
                      {"resource", numberOf(set->arg(1).object())},
                      {"offset", set->arg(2).u64()},
                      {"stride", layouts[slot]["arrayStride"].u64()},
                      {"stepMode", layouts[slot]["stepMode"].text("vertex")},
                      {"attributes", std::move(attributes)}});
    }
    return list;
  }

  Json dynamicFacts() const {
    const auto argumentsOf = [&](Op op, const char* fallback) {
      const Call* set = model_.stateCall(event_, op);
      return set ? valueText(set->args) : fallback;
    };
    return {{"viewport", argumentsOf(Op::setViewport, "the whole target")},
            {"scissorRect", argumentsOf(Op::setScissorRect, "the whole target")},
            {"blendConstant", argumentsOf(Op::setBlendConstant, "0, 0, 0, 0")},
            {"stencilReference", argumentsOf(Op::setStencilReference, "0")}};
  }

  const webgpu::Model& model_;
  webgpu::ShaderUses& shaders_;
  const frame::Event& event_;
  ObjectId pipelineId_;
};

}  // namespace

Json eventStateJson(const webgpu::OpenCapture& capture, webgpu::ShaderUses& shaders, const frame::Event& event) {
  Json json = StateJson(capture.model(), shaders, event).write();
  if (const capture::Stack& stack = capture.stackOf(event); !stack.empty()) json["stack"] = stackJson(stack);
  return json;
}

Json shaderSourcesJson(const webgpu::Model& model, const frame::Event& event) {
  Json json = Json::object();
  if (!model.findCreation(model.pipeline(event))) return json;
  for (const shader::StageCode& code : webgpu::shadersOf(model, event).stages)
    json[std::string(stageName(code.stage))] = code.source;
  return json;
}

}  // namespace framescope::report
