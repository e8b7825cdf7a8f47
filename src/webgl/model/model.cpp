#include "webgl/model/model.hpp"

#include "base/error.hpp"
#include "frame/recorded.hpp"
#include "shader/glsl/outline.hpp"
#include "webgl/model/flatten.hpp"

namespace framescope::webgl {

FlatCapture::FlatCapture(const CallStream& captured) : scene(flatten(captured)), stream{captured.setup, scene.frame} {}

Texture textureOf(const State& state, ObjectId id) {
  const Surface& surface = state.surface(id);
  const auto& [place, level] = *surface.levels.begin();
  Texture texture{.id = id,
                  .label = surface.label,
                  .size = level.size,
                  .format = level.format,
                  .dimension = surface.target == GL_TEXTURE_3D ? "3d" : "2d",
                  .mipLevels = surface.levelCount(),
                  .samples = surface.samples};
  for (uint32_t* side : {&texture.size.width, &texture.size.height})
    *side = std::max(1U, *side) << std::min(place.first, 15U);
  if (surface.target == GL_TEXTURE_CUBE_MAP) texture.size.layers = 6;
  const Context& context = state.context(surface.context);
  if (id != context.colour) return texture;
  // Its samples can only be read resolved.
  texture.samples = 1;
  texture.canvas = true;
  (context.attribute("premultipliedAlpha") ? texture.premultiplied : texture.straightAlpha) =
      context.attribute("alpha");
  texture.displayP3 = context.descriptor["colorSpace"].text() == "display-p3";
  return texture;
}

Model::Model(const FlatCapture& flat)
    : frame::Model(flat.stream, eventsOf(flat.scene.frame)), scene_(flat.scene), facts_(events().size()) {
  uint32_t index = 0;
  const Event* pass = nullptr;
  end_ = walk(scene_, [&](const Call& call, const State& state) { note(call, state, index++, pass); });
  addResources();
  findFrames();
}

const Model& Model::of(const frame::Model& any) {
  const auto* model = dynamic_cast<const Model*>(&any);
  if (!model) throw inputError("this capture is not of WebGL");
  return *model;
}

void Model::note(const Call& call, const State& state, uint32_t index, const Event*& pass) {
  if (call.op == Op::glBeginPass) {
    pass = &event(call.event);
    facts_[call.event - 1].framebuffer = *state.findFramebuffer(call.self);
  }
  if (isDraw(call.op)) facts_[call.event - 1].program = state.settings(call.self).program();
  for (const Access& access : accessesOf(state, call)) {
    if (call.event) facts_[call.event - 1].accesses.push_back(access);
    if (access.use != Use::Attachment || !pass) {
      if (access.aspects)
        uses_.add(access.resource, {call.event, index, index, access.use, access.reads, access.writes});
      continue;
    }
    // A pass reads what it has not cleared itself.
    std::vector<Access>& ofPass = facts_[pass->id - 1].accesses;
    const auto isKnown = [&](const Access& each) {
      return each.resource == access.resource && each.aspects == access.aspects;
    };
    const bool isFirst = std::ranges::none_of(ofPass, isKnown);
    if (isFirst) ofPass.push_back(access);
    uses_.add(access.resource,
              {pass->id, pass->call, pass->end, access.use, isFirst && !access.replaces, access.writes});
    if (isDraw(call.op) && access.aspects != kColour)
      uses_.add(access.resource, {call.event, index, index, Use::DepthTest, true, false});
  }
}

void Model::addResources() {
  for (const auto& [id, buffer] : end_.buffers) {
    if (buffer.target) buffers_[id] = {id, buffer.label, buffer.size};
  }
  for (const auto& [id, surface] : end_.surfaces) {
    const Level* level = surface.base();
    if (level && level->size.width > 0 && level->size.height > 0 && level->size.layers > 0)
      textures_[id] = textureOf(end_, id);
  }
}

const Program& Model::programOf(const Event& draw) const {
  const Program* program = findIn(end_.programs, pipeline(draw));
  if (!program)
    throw inputError("event {} is a {}, and runs no shader. `framescope events` lists the draws", draw.id,
                     frame::nameOf(draw.kind));
  return *program;
}

void Model::withState(uint32_t calls, const std::function<void(const State&)>& use) const {
  const std::lock_guard lock(cursorMutex_);
  if (calls < cursorCalls_) {
    cursor_ = scene_.start;
    cursorCalls_ = 0;
  }
  while (cursorCalls_ < calls) cursor_.follow(scene_.frame.at(cursorCalls_++));
  use(cursor_);
}

std::string_view Model::label(ObjectId id) const {
  const Object* object = end_.findObject(id);
  return object ? std::string_view(object->label) : "";
}

ObjectId Model::finalTarget() const {
  if (!presented().empty()) return presented()[0];
  for (auto facts = facts_.rbegin(); facts != facts_.rend(); ++facts) {
    const Attachment* colour = facts->framebuffer.find(GL_COLOR_ATTACHMENT0);
    if (colour && findTexture(colour->surface)) return colour->surface;
  }
  return ObjectId::None;
}

void Model::checkContentsKnown(ObjectId resource, Moment moment) const {
  const uint32_t calls = moment.calls(*this);
  if (uses_.settledAt(resource, calls) > 0) return;
  const Surface* surface = findIn(scene_.start.surfaces, resource);
  const BufferObject* buffer = findIn(scene_.start.buffers, resource);
  const auto isEmptied = [](const Call& step) {
    return step.args.empty() || !step.args.back().getIf<Blob>() || step.args.back().blob().size() == 0;
  };
  const bool lacks =
      surface ? !surface->ofCanvas && std::ranges::all_of(surface->contents, isEmptied) : buffer && !buffer->contents;
  if (!lacks) return;
  throw inputError(
      "the capture does not have what {} held then, since the frame {}", nameOfResource(resource),
      uses_.of(resource).empty() ? "does not use it" : "replaces that before it reads it. Ask for a later event");
}

Bytes Model::uploadedBytes(const Buffer& buffer, Moment moment) const {
  const BufferObject& start = scene_.start.buffers.at(buffer.id);
  Bytes bytes(start.size);
  if (start.contents) putBlob(bytes, 0, *start.contents);
  for (const ResourceUse& use : uses_.of(buffer.id)) {
    const Call& call = scene_.frame[use.call];
    if (use.use != Use::Upload || use.call >= moment.calls(*this)) continue;
    const Blob* blob = call.arg(call.op == Op::glBufferData ? 1 : 2).getIf<Blob>();
    if (call.op == Op::glBufferData) bytes = blob ? blob->read() : Bytes(countIn(call.arg(1)));
    if (call.op == Op::glBufferSubData && blob && countIn(call.arg(1)) + blob->size() <= bytes.size())
      putBlob(bytes, countIn(call.arg(1)), *blob);
  }
  bytes.resize(buffer.size);
  return bytes;
}

std::shared_ptr<const shader::outline::Program> Model::outlineOf(const StageCode& code) const {
  // Which macros it has hangs on its context's extensions.
  const auto program = std::ranges::find_if(
      end_.programs, [&](const auto& each) { return each.second.source(code.stage) == code.source; });
  const Context& context =
      program == end_.programs.end() ? end_.contexts.begin()->second : end_.context(program->second.context);
  const glsl::Module& module = shaders_.of(context, code.source, code.stage);
  return module.valid() ? glsl::outlineOf(module) : nullptr;
}

std::vector<StageCode> Model::stagesOf(const Event& event) const {
  const Program& program = programOf(event);
  std::vector<StageCode> stages;
  for (const Stage stage : kStages)
    stages.push_back({stage, std::string(program.source(stage)), "main", program.label});
  return stages;
}

}  // namespace framescope::webgl
