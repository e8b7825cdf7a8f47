#include "webgl/model/open_capture.hpp"

#include <set>

#include <fmt/format.h>

namespace framescope::webgl {
namespace {

std::string bufferDescription(const Model& model, ObjectId id) {
  std::set<std::string_view> words;
  for (const ResourceUse& use : model.uses().of(id)) {
    if (use.use == Use::Vertices) words.insert("vertex");
    if (use.use == Use::Binding) words.insert(use.writes ? "transform feedback" : "uniform");
  }
  const BufferObject& buffer = model.end().buffers.at(id);
  if (buffer.target == GL_ELEMENT_ARRAY_BUFFER) words.insert("index");
  std::string text;
  for (const std::string_view word : words) text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
  return fmt::format("{}{}buffer, {}", text, text.empty() ? "" : " ", enumName(buffer.usage));
}

}  // namespace

OpenCapture::OpenCapture(capture::Capture capture)
    : frame::OpenCapture(std::move(capture)), flat_(capture_.stream), model_(flat_) {
  capture_.stream = {};
  model_.setOrigins(capture_.origins);
  noteMissingContents();
}

void OpenCapture::noteMissingContents() {
  const State& start = flat_.scene.start;
  for (const auto& [id, use] : resourcesUsed(flat_.scene)) {
    const Surface* surface = findIn(start.surfaces, id);
    if (!surface || !surface->base() || surface->base()->format->compressed()) continue;
    if (surface->ofCanvas && !start.context(surface->context).descriptor["keeps"].flag()) continue;
    uint32_t held = 0;
    for (const Call& step : surface->contents) held |= aspectBit(step.arg(0)["aspect"].text());
    const uint32_t needed = use.needed & aspectsOf(*surface->base()->format);
    const std::string name = model_.nameOfResource(id);
    if (needed & ~held && (surface->deleted || !surface->isTexture())) {
      const char* reason = surface->deleted    ? "it had been deleted"
                           : surface->ofCanvas ? "WebGL 1 cannot read that"
                                               : "the frame before had cleared it, and this one does not";
      capture_.metadata.notes.push_back(
          {fmt::format("{} lacks what it held before the frame: {}", name, reason), true});
    } else if (needed && surface->samples > 1 && use.drawnTo) {
      capture_.metadata.notes.push_back(
          {fmt::format("the frame draws over what {} held, whose samples WebGL gives only as their mean. Edges that it "
                       "crosses may replay differently",
                       name)});
    }
  }
}

std::vector<Traffic> OpenCapture::traffic() const {
  std::vector<Traffic> frames(1);
  for (const Call& call : flat_.scene.frame) {
    if (call.op == Op::endFrame) {
      frames.back().submits = 1;
      frames.emplace_back();
    }
    for (const Value& argument : call.args) {
      const Blob* blob = argument.getIf<Blob>();
      frames.back().uploads += blob ? 1 : 0;
      frames.back().uploadBytes += blob ? blob->size() : 0;
    }
  }
  return frames;
}

std::vector<results::Resource> OpenCapture::resources() const {
  std::vector<results::Resource> all;
  const auto isUsed = [&](ObjectId id) { return !model_.uses().of(id).empty(); };
  for (const auto& [id, buffer] : model_.buffers())
    all.push_back({numberOf(id), "buffer", buffer.label, buffer.size, bufferDescription(model_, id), isUsed(id)});
  for (const auto& [id, texture] : model_.textures()) {
    const Surface& surface = model_.end().surface(id);
    results::Resource& resource = all.emplace_back(
        results::Resource{numberOf(id), "texture", texture.label, texture.bytes(), texture.description(), isUsed(id)});
    if (!surface.isTexture()) resource.description += surface.ofCanvas ? ", canvas" : ", renderbuffer";
    if (!texture.canvas || surface.samples == 1) continue;
    // It has its samples, and what they are resolved to.
    resource.bytes *= surface.samples + 1;
    resource.description += fmt::format(" with {} samples", surface.samples);
  }
  return all;
}

std::vector<results::Diagnostic> OpenCapture::errorsIn(const std::string& source) const {
  const auto& contexts = flat_.scene.start.contexts;
  const glsl::Module module(source, Stage::Fragment,
                            contexts.empty() ? std::vector<std::string>{} : contexts.begin()->second.extensions());
  const std::optional<shader::Diagnostic>& error = module.error();
  if (!error) return {};
  const shader::Position place = shader::LineIndex(source).position(error->range.begin);
  return {{place.line, place.column, error->message}};
}

}  // namespace framescope::webgl
