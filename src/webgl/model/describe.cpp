// Words for events and resources, and what tells one event from another.
#include <fmt/format.h>

#include "base/units.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/model/model.hpp"

namespace framescope::webgl {
namespace {

std::string digest(std::string_view text) { return hashOf(asBytes(text)).hex(); }

std::string drawDetail(const Call& call) {
  const DrawArguments draw = DrawArguments::of(call);
  const std::string_view noun = draw.indexType ? "indices" : "vertices";
  if (draw.parts.size() != 1)
    return fmt::format("{} {} in {}", countText(draw.vertices()), noun, counted(draw.parts.size(), "part"));
  const auto [count, start, instances] = draw.parts[0];
  return fmt::format("{} {}{}", countText(count), noun,
                     instances == 1 ? "" : fmt::format(" x {} instances", countText(instances)));
}

}  // namespace

std::string Model::nameOfResource(ObjectId id) const {
  const Surface* surface = findIn(end_.surfaces, id);
  std::string kind = !surface ? "buffer" : surface->isTexture() ? "texture" : "renderbuffer";
  if (surface && surface->ofCanvas) {
    kind = id == end_.context(surface->context).colour ? "the canvas" : "the depth of the canvas";
    return end_.contexts.size() == 1
               ? kind
               : fmt::format("{} {}", kind, surface->label.empty() ? std::to_string(numberOf(id)) : surface->label);
  }
  return label(id).empty() ? fmt::format("{} {}", kind, numberOf(id)) : fmt::format("{} '{}'", kind, label(id));
}

std::string_view Model::labelOf(const Event& event) const { return factsOf(event).framebuffer.label; }

std::string Model::nameOf(const Event& event) const {
  if (event.kind != EventKind::Pass) {
    if (const capture::Subject* subject = event.isWork() ? subjectOf(event) : nullptr;
        subject && !subject->objectName().empty())
      return subject->name();
    const std::string_view program = label(pipeline(event));
    return std::string(program.empty() ? capture::nameOf(call(event).op) : program);
  }
  const Framebuffer& framebuffer = factsOf(event).framebuffer;
  if (framebuffer.ofCanvas) return "canvas pass";
  if (!framebuffer.label.empty()) return framebuffer.label;
  for (const auto& [point, attachment] : framebuffer.attachments) {
    if (!label(attachment.surface).empty()) return std::string(label(attachment.surface));
  }
  return framebuffer.find(GL_COLOR_ATTACHMENT0) ? "framebuffer pass" : "depth pass";
}

std::string Model::detailOf(const Event& event) const {
  if (event.kind == EventKind::Draw) return drawDetail(call(event));
  const EventFacts& facts = factsOf(event);
  if (event.kind == EventKind::Pass) {
    const auto& attachments = facts.framebuffer.attachments;
    const auto shown =
        attachments.contains(GL_COLOR_ATTACHMENT0) ? attachments.find(GL_COLOR_ATTACHMENT0) : attachments.begin();
    const Texture* first = attachments.empty() ? nullptr : findTexture(shown->second.surface);
    if (!first) return "";
    const uint32_t samples = end_.surface(first->id).samples;
    return first->description() + (first->canvas && samples > 1 ? fmt::format(", {} samples", samples) : "");
  }
  std::string text;
  for (const Access& end : std::span(facts.accesses).first(std::min<size_t>(2, facts.accesses.size())))
    text += (text.empty() ? "" : " to ") + nameOfResource(end.resource);
  return text;
}

std::vector<EventTraits> Model::traits() const {
  std::map<ObjectId, std::string> digests;
  const auto digestOf = [&](ObjectId id) -> const std::string& {
    std::string& known = digests[id];
    if (!known.empty()) return known;
    std::string text(label(id));
    if (const Program* program = findIn(end_.programs, id))
      text = fmt::format("{}{}", program->source(Stage::Vertex), program->source(Stage::Fragment));
    if (const Texture* texture = findTexture(id)) text += texture->description();
    if (const BufferObject* buffer = findIn(scene_.start.buffers, id); buffer && buffer->contents)
      text += buffer->contents->hash().hex();
    return known = digest(text);
  };
  std::vector<EventTraits> outer;
  for (const Event& event : events()) {
    const std::string_view method = capture::nameOf(call(event).op);
    EventTraits traits{event.id, std::string(event.isWork() ? "draw" : method), nameOf(event), "", detailOf(event)};
    traits.labelled = traits.name != method && !traits.name.ends_with(" pass");
    if (!event.isWork()) {
      outer.push_back(std::move(traits));
      continue;
    }
    traits.shaders = digestOf(pipeline(event));
    for (const DrawArguments::Part& part : DrawArguments::of(call(event)).parts)
      traits.data += fmt::format("{} ", part.start);
    for (const Access& access : factsOf(event).accesses)
      traits.data += access.use == Use::Attachment ? "" : digestOf(access.resource);
    withState(event.call, [&](const State& state) {
      const Array& viewport = state.settings(call(event).self)(Op::glViewport);
      traits.data += fmt::format("{},{}", intIn(viewport[0]), intIn(viewport[1]));
    });
    EventTraits& pass = outer.back();
    if (pass.work.empty() || pass.work.back().shaders != traits.shaders)
      pass.shaders = digest(pass.shaders + traits.shaders);
    pass.data = digest(pass.data + traits.size + traits.data);
    pass.work.push_back(std::move(traits));
  }
  return outer;
}

}  // namespace framescope::webgl
