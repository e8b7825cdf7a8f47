// All that is in force at an event, in WebGL's words.
#include <fmt/format.h>

#include "base/units.hpp"
#include "shader/words.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/model/open_capture.hpp"

namespace framescope::webgl {
namespace {

std::string valueText(const Value& value, bool isEnum) {
  if (const bool* flag = value.getIf<bool>()) return *flag ? "true" : "false";
  if (value.isNull()) return "null";
  if (const Array* list = value.getIf<Array>()) {
    std::string text;
    for (const Value& element : *list) text += (text.empty() ? "" : ", ") + valueText(element, isEnum);
    return text;
  }
  const double number = numberIn(value);
  return isEnum ? enumName(enumIn(value)) : numbersText({&number, 1});
}

/// Such as "gl.stencilFuncSeparate" and "FRONT, ALWAYS, 0, 255".
std::pair<std::string, std::string> setterFact(const Call& call) {
  std::string text;
  size_t index = 0;
  shader::forEachWord(argumentNames(call.op), [&](std::string_view name) {
    if (index >= call.args.size()) return;
    std::string shown = valueText(call.args[index++], name.ends_with(':'));
    if (name.ends_with(':') && shown.size() == 1) shown = shown == "0" ? "ZERO" : "ONE";
    text += (text.empty() ? "" : ", ") + shown;
  });
  return {std::string(nameOf(call.op).substr(3)), text};
}

class StateDescriber {
 public:
  StateDescriber(const Model& model, const State& state, const Event& event)
      : model_(model), state_(state), event_(event), call_(model.call(event)), settings_(state.settings(call_.self)) {}

  results::EventState read() const {
    results::EventState described{arguments(), operands(), targets()};
    const Program* program = event_.isWork() ? state_.findProgram(call_.self) : nullptr;
    if (!program) return described;
    described.pipeline = pipeline(*program);
    described.bindings = bindings(*program);
    described.uniforms = uniforms(*program);
    described.dynamic = facts({{Op::glViewport}, {Op::glDepthRange}}, {{GL_SCISSOR_TEST, {{Op::glScissor}}}});
    addVertices(described);
    return described;
  }

 private:
  using Slots = std::vector<Slot>;

  /// Each capability is followed by what matters only while it is enabled.
  results::FactList facts(const Slots& always, const std::vector<std::pair<Enum, Slots>>& capabilities) const {
    results::FactList list;
    const auto add = [&](const Slot& slot) {
      auto [name, text] = setterFact(settings_[slot]);
      if (slot.key == GL_FRONT || slot.key == GL_BACK) name += slot.key == GL_FRONT ? " (front)" : " (back)";
      list.emplace_back(name, text);
    };
    std::ranges::for_each(always, add);
    for (const auto& [capability, slots] : capabilities) {
      list.emplace_back(enumName(capability), settings_.enabled(capability) ? "enabled" : "disabled");
      if (settings_.enabled(capability)) std::ranges::for_each(slots, add);
    }
    return list;
  }

  results::FactList arguments() const {
    results::FactList list;
    size_t index = 0;
    shader::forEachWord(argumentNames(call_.op), [&](std::string_view name) {
      const Value& value = call_.arg(index++);
      if (!value.isNull())
        list.emplace_back(name.substr(0, name.find(':')),
                          name == "mode:" ? modeName(enumIn(value)) : valueText(value, name.ends_with(':')));
    });
    return list;
  }

  std::vector<results::Operand> operands() const {
    std::vector<results::Operand> list;
    for (const Access& access : model_.factsOf(event_).accesses) {
      results::Place place{numberOf(access.resource)};
      if (model_.findTexture(access.resource)) place = {place.resource, access.level, access.layer};
      if (event_.kind == EventKind::Copy) list.push_back({place, access.writes ? "destination" : "source"});
      if (event_.isWork() && access.use == Use::Binding && access.writes) list.push_back({place, "transform feedback"});
    }
    return list;
  }

  results::FactList colourFacts(uint32_t slot) const {
    const Op blends = settings_[{Op::glEnableiOES, slot}].op;
    results::FactList list{setterFact(settings_[{Op::glColorMaskiOES, slot}]),
                           {"BLEND", blends == Op::glEnable || blends == Op::glEnableiOES ? "enabled" : "disabled"}};
    if (list.back().second == "disabled") return list;
    for (const Slot& each :
         Slots{{Op::glBlendFuncSeparateiOES, slot}, {Op::glBlendEquationSeparateiOES, slot}, {Op::glBlendColor}})
      list.push_back(setterFact(settings_[each]));
    return list;
  }

  std::vector<results::Target> targets() const {
    std::vector<results::Target> list;
    if (event_.kind == EventKind::Copy) return list;
    const EventFacts& pass = model_.factsOf(event_.pass ? model_.event(event_.pass) : event_);
    for (const auto& [point, attachment] : pass.framebuffer.attachments) {
      if (!model_.findTexture(attachment.surface)) continue;
      const bool isColour = point < GL_DEPTH_ATTACHMENT && point >= GL_COLOR_ATTACHMENT0;
      results::Target& target =
          list.emplace_back(results::Target{{{numberOf(attachment.surface), attachment.level, attachment.layer},
                                             pass.framebuffer.ofCanvas && isColour ? "BACK" : enumName(point)}});
      const ObjectId id = attachment.surface;
      const bool cleared =
          std::ranges::any_of(pass.accesses, [&](const Access& each) { return each.resource == id && each.replaces; });
      if (event_.isWork() && isColour) target.facts = colourFacts(point - GL_COLOR_ATTACHMENT0);
      target.facts.emplace_back("at the start of the pass", cleared ? "cleared" : "kept");
    }
    return list;
  }

  results::Pipeline pipeline(const Program& program) const {
    results::Pipeline described{program.label, fmt::format("WebGL {}", state_.context(call_.self).version())};
    for (const Stage stage : kStages) {
      const glsl::Module& module = model_.shaders().of(state_, program, stage);
      described.stages.push_back({std::string(stageName(stage)), "main"});
      if (module.valid())
        described.stages.back().facts = {{"version", module.version() == 300 ? "GLSL ES 3.00" : "GLSL ES 1.00"}};
    }
    described.primitive = facts({{Op::glFrontFace}}, {{GL_CULL_FACE, {{Op::glCullFace}}},
                                                      {GL_POLYGON_OFFSET_FILL, {{Op::glPolygonOffset}}},
                                                      {GL_RASTERIZER_DISCARD, {}}});
    described.multisample =
        facts({}, {{GL_SAMPLE_ALPHA_TO_COVERAGE, {}}, {GL_SAMPLE_COVERAGE, {{Op::glSampleCoverage}}}});
    described.multisample.emplace_back("SAMPLES", std::to_string(framebufferSamples(state_, call_.self)));
    Slots stencil;
    for (const Enum face : {GL_FRONT, GL_BACK}) {
      for (const Op op : {Op::glStencilFuncSeparate, Op::glStencilOpSeparate, Op::glStencilMaskSeparate})
        stencil.push_back({op, face});
    }
    described.depthStencil =
        facts({}, {{GL_DEPTH_TEST, {{Op::glDepthFunc}, {Op::glDepthMask}}}, {GL_STENCIL_TEST, stencil}});
    return described;
  }

  std::vector<std::string> stagesUsing(const Program& program, std::string_view name, bool isBlock = false) const {
    std::vector<std::string> stages;
    for (const Stage stage : kStages) {
      const bool uses = isBlock ? program.source(stage).find(name) != std::string_view::npos
                                : model_.shaders().mayUse(state_, program, stage, name);
      if (uses) stages.emplace_back(stageName(stage));
    }
    return stages;
  }

  /// Texture units are group 0, and uniform blocks group 1.
  std::vector<results::Binding> bindings(const Program& program) const {
    std::vector<results::Binding> list;
    for (const SampledTexture& each : sampledTextures(state_, call_.self)) {
      results::Binding& entry = list.emplace_back(results::Binding{
          {}, 0, each.unit, each.uniform, std::string(each.type->name), "", stagesUsing(program, each.variable())});
      if (!model_.findTexture(each.texture)) continue;
      entry.place = {numberOf(each.texture), 0, 0};
      for (const Enum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T,
                              GL_TEXTURE_MAX_ANISOTROPY_EXT, GL_TEXTURE_COMPARE_MODE}) {
        if (const Enum value = each.parameter(state_, name); value > 1)
          entry.sampler.emplace_back(enumName(name), enumName(value));
      }
    }
    for (const auto& [name, index] : program.blockBindings) {
      const Call& bind = settings_[{Op::glBindBufferBase, index}];
      results::Binding& entry = list.emplace_back(results::Binding{
          {}, 1, index, name, "uniform block", "", stagesUsing(program, name.substr(0, name.find('[')), true)});
      const Buffer* buffer = model_.findBuffer(bind.arg(2).object());
      if (!buffer) continue;
      entry.place = {numberOf(buffer->id)};
      entry.offset = countIn(bind.arg(3));
      entry.size = bind.op == Op::glBindBufferRange ? countIn(bind.arg(4)) : buffer->size;
    }
    return list;
  }

  static std::vector<results::Uniform> uniforms(const Program& program) {
    constexpr size_t kMostShown = 64;
    std::vector<results::Uniform> list;
    for (const Uniform& uniform : program.uniforms) {
      if (uniform.type->textureTarget) continue;
      const size_t elements = uniform.values.size() / uniform.type->components(),
                   shown = std::min(uniform.values.size(), kMostShown);
      list.push_back(
          {uniform.name.ends_with(']') ? uniform.name.substr(0, uniform.name.rfind('[')) : uniform.name,
           std::string(uniform.type->name) + (elements > 1 ? fmt::format("[{}]", elements) : ""),
           numbersText(std::span(uniform.values).first(shown)) + (shown < uniform.values.size() ? ", …" : "")});
    }
    return list;
  }

  void addVertices(results::EventState& described) const {
    std::vector<results::VertexBuffer>& buffers = described.vertexBuffers.emplace();
    for (const auto& [name, location, array] : usedAttributes(state_, call_.self)) {
      if (!array) {
        const Array& args = settings_(Op::glVertexAttrib4f, location);
        described.uniforms.push_back(
            {name, "constant attribute", valueText(Array(args.begin() + 1, args.end()), false)});
      } else if (model_.findBuffer(array->buffer)) {
        const std::string format = fmt::format("{} x {}{}", array->size, enumName(array->type),
                                               array->normalised ? ", normalized"
                                               : array->integer  ? ", integer"
                                                                 : "");
        buffers.push_back({location,
                           numberOf(array->buffer),
                           array->offset,
                           array->step(),
                           array->divisor ? fmt::format("divisor {}", array->divisor) : "vertex",
                           {{location, format, 0, name}}});
      }
    }
    const DrawArguments draw = DrawArguments::of(call_);
    const ObjectId indices = state_.buffer(call_.self, GL_ELEMENT_ARRAY_BUFFER);
    if (draw.indexType && model_.findBuffer(indices))
      described.indexBuffer = {numberOf(indices), enumName(draw.indexType),
                               draw.parts.empty() ? 0 : draw.parts[0].start};
  }

  const Model& model_;
  const State& state_;
  const Event& event_;
  const Call& call_;
  const Settings& settings_;
};

}  // namespace

results::EventState OpenCapture::stateAt(const Event& event) const {
  results::EventState described;
  model_.withState(event.call, [&](const State& state) { described = StateDescriber(model_, state, event).read(); });
  described.stack = stackOf(event);
  return described;
}

}  // namespace framescope::webgl
