// What each call does to WebGL's objects. A call that names nothing fit for it does nothing, as in a browser.
#include "base/error.hpp"
#include "webgl/model/state.hpp"

namespace framescope::webgl {
namespace {

/// Far past any GPU's, and small enough that no product of sizes overflows.
constexpr uint32_t kMostSide = 1 << 16;

uint32_t faceOf(Enum target) {
  return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z
             ? target - GL_TEXTURE_CUBE_MAP_POSITIVE_X
             : 0;
}

class Follower {
 public:
  Follower(State& state, Context& context, const Call& call) : state_(state), context_(context), call_(call) {}

  bool run() {
    const std::optional<bool> changes = context_.settings.follow(call_);
    const std::string_view name = nameOf(call_.op);
    if (name.starts_with("gl.uniform")) return uniform();
    if (name.starts_with("gl.delete")) remove(call_.arg(0).object());
    if (call_.result != ObjectId::None) create();
    buffers();
    textures();
    renderbuffers();
    framebuffers();
    vertices();
    feedback();
    return changes.value_or(true);
  }

 private:
  Enum number(size_t index) const { return enumIn(call_.arg(index)); }
  uint32_t side(size_t index) const { return std::min(countIn(call_.arg(index)), kMostSide); }
  ObjectId object(size_t index) const { return call_.arg(index).object(); }
  const Settings& settings() const { return context_.settings; }

  bool uniform() {
    if (call_.op != Op::glUniformBlockBinding) {
      Program* program = findIn(state_.programs, settings().program());
      return program && !call_.args.empty() && program->set(call_);
    }
    Program* program = findIn(state_.programs, object(0));
    return program && std::exchange(program->blockBindings[std::string(call_.arg(1).text())], number(2)) != number(2);
  }

  void create() {
    const ObjectId id = call_.result;
    const Object made{call_.self, std::string(call_.label())};
    if (call_.op == Op::glCreateBuffer) state_.buffers[id] = {made};
    if (call_.op == Op::glCreateTexture) state_.surfaces[id] = {made};
    if (call_.op == Op::glCreateRenderbuffer) state_.surfaces[id] = {made, GL_RENDERBUFFER};
    if (call_.op == Op::glCreateFramebuffer) state_.framebuffers[id] = {made};
    if (call_.op == Op::glCreateVertexArray) state_.vertexArrays[id] = {made};
    if (call_.op == Op::glCreateSampler) state_.samplers[id] = {made};
    if (call_.op == Op::glCreateTransformFeedback) state_.feedbacks[id] = {made};
    if (call_.op == Op::glCreateProgram) state_.programs[id] = Program::from(call_.self, call_.arg(0));
    if (call_.op != Op::glCreateCanvasImage) return;
    (call_.arg(0)["colour"].flag() ? context_.colour : context_.depth) = id;
    state_.surfaces[id] = {{call_.self, std::string(context_.descriptor["label"].text())}, GL_RENDERBUFFER, true};
    resizeCanvas(context_.descriptor["width"], context_.descriptor["height"]);
  }

  void resizeCanvas(const Value& width, const Value& height) {
    const bool depth = context_.attribute("depth"), stencil = context_.attribute("stencil");
    const Enum depthFormat = stencil ? GL_DEPTH24_STENCIL8 : depth ? GL_DEPTH_COMPONENT24 : GL_NONE;
    const Extent size{std::clamp(countIn(width), 1U, kMostSide), std::clamp(countIn(height), 1U, kMostSide)};
    for (const auto& [id, code] : {std::pair(context_.colour, GL_RGBA8), std::pair(context_.depth, depthFormat)}) {
      Surface* image = findIn(state_.surfaces, id);
      if (!image || code == GL_NONE) continue;
      image->levels[{0, 0}] = {size, formatOf(code)};
      image->samples = std::clamp(context_.descriptor["samples"].u32(1), 1U, 32U);
    }
  }

  void remove(ObjectId id) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the state is ours to change
    if (auto* found = const_cast<Object*>(state_.findObject(id))) found->deleted = true;
    for (const Enum target : {GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER}) {
      if (Framebuffer* framebuffer = findIn(state_.framebuffers, settings().framebuffer(target)))
        std::erase_if(framebuffer->attachments, [&](const auto& entry) { return entry.second.surface == id; });
    }
    if (VertexArray* array = findIn(state_.vertexArrays, settings().bound(Op::glBindVertexArray))) {
      if (array->indices == id) array->indices = ObjectId::None;
      for (auto& [index, attribute] : array->attributes)
        attribute.buffer = attribute.buffer == id ? ObjectId::None : attribute.buffer;
    }
    context_.settings.unbind(id);
  }

  void buffers() {
    const bool isIndexed = call_.op == Op::glBindBufferBase || call_.op == Op::glBindBufferRange;
    if (call_.op == Op::glBindBuffer || isIndexed) {
      BufferObject* buffer = findIn(state_.buffers, object(isIndexed ? 2 : 1));
      if (buffer && !buffer->target)
        buffer->target = number(0) == GL_ELEMENT_ARRAY_BUFFER ? number(0) : GL_ARRAY_BUFFER;
    }
    BufferObject* buffer =
        call_.op == Op::glBufferData ? findIn(state_.buffers, state_.buffer(call_.self, number(0))) : nullptr;
    if (!buffer) return;
    const Blob* bytes = call_.arg(1).getIf<Blob>();
    buffer->size = bytes ? bytes->size() : countIn(call_.arg(1));
    buffer->usage = number(2);
  }

  Surface* boundTexture() { return findIn(state_.surfaces, settings().texture(number(0))); }

  void defineLevel(const Format* format, Extent size) {
    Surface* texture = boundTexture();
    if (!texture || !format || texture->fixedLevels > 0 || number(1) >= kMostMipLevels) return;
    texture->levels[{number(1), faceOf(number(0))}] = {size, format};
  }

  void allocate(uint32_t layers) {
    Surface* texture = boundTexture();
    if (!texture || texture->fixedLevels > 0 || !formatOf(number(2))) return;
    texture->levels.clear();
    texture->setLevels({{side(3), side(4), layers}, formatOf(number(2))}, 0, number(1));
    texture->fixedLevels = texture->levelCount();
  }

  void generateMipmaps() {
    Surface* texture = boundTexture();
    if (!texture || texture->fixedLevels > 0) return;
    const auto parameter = [&](Enum name, double usual) {
      const double* value = findIn(texture->parameters, name);
      return countIn(value ? *value : usual);
    };
    const uint32_t first = parameter(GL_TEXTURE_BASE_LEVEL, 0);
    if (const Level* base = texture->find(first, 0))
      texture->setLevels(*base, first, parameter(GL_TEXTURE_MAX_LEVEL, 1000) + 1);
  }

  void textures() {
    switch (call_.op) {
      case Op::glBindTexture:
        if (Surface* texture = findIn(state_.surfaces, object(1)); texture && !texture->target)
          texture->target = number(0);
        return;
      case Op::glTexImage2D:
        return defineLevel(formatOf(number(2), number(7)), {side(3), side(4)});
      case Op::glTexImage3D:
        return defineLevel(formatOf(number(2), number(8)), {side(3), side(4), side(5)});
      case Op::glCompressedTexImage2D:
        return defineLevel(formatOf(number(2)), {side(3), side(4)});
      case Op::glCompressedTexImage3D:
        return defineLevel(formatOf(number(2)), {side(3), side(4), side(5)});
      case Op::glCopyTexImage2D:
        return defineLevel(formatOf(number(2)), {side(5), side(6)});
      case Op::glTexStorage2D:
        return allocate(1);
      case Op::glTexStorage3D:
        return allocate(side(5));
      case Op::glGenerateMipmap:
        return generateMipmaps();
      case Op::glTexParameteri:
      case Op::glTexParameterf:
        if (Surface* texture = boundTexture()) texture->parameters[number(1)] = numberIn(call_.arg(2));
        return;
      case Op::glSamplerParameteri:
      case Op::glSamplerParameterf:
        if (Sampler* sampler = findIn(state_.samplers, object(0)))
          sampler->parameters[number(1)] = numberIn(call_.arg(2));
        return;
      default:
        return;
    }
  }

  void renderbuffers() {
    if (call_.op == Op::glResizeCanvas) resizeCanvas(call_.arg(0), call_.arg(1));
    const size_t first = call_.op == Op::glRenderbufferStorage              ? 1
                         : call_.op == Op::glRenderbufferStorageMultisample ? 2
                                                                            : 0;
    Surface* surface =
        first ? findIn(state_.surfaces, settings().bound(Op::glBindRenderbuffer, GL_RENDERBUFFER)) : nullptr;
    if (!surface || !formatOf(number(first))) return;
    surface->levels[{0, 0}] = {{side(first + 1), side(first + 2)}, formatOf(number(first))};
    surface->samples = first == 1 || number(1) == 0 ? 1 : std::clamp(number(1), 2U, 32U);
  }

  void attach(const Attachment& attachment) {
    Framebuffer* framebuffer = findIn(state_.framebuffers, settings().framebuffer(number(0)));
    if (!framebuffer || framebuffer->ofCanvas) return;
    // In WebGL 2 that point is only a way to name the other two.
    const bool isBoth = number(1) == GL_DEPTH_STENCIL_ATTACHMENT && context_.version() == 2;
    for (const Enum point : isBoth ? std::vector{GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT} : std::vector{number(1)}) {
      framebuffer->attachments[point] = attachment;
      if (!state_.surfaces.contains(attachment.surface)) framebuffer->attachments.erase(point);
    }
  }

  void framebuffers() {
    if (call_.op == Op::glFramebufferRenderbuffer) attach({object(3)});
    if (call_.op == Op::glFramebufferTexture2D) attach({object(3), number(4), faceOf(number(2))});
    if (call_.op == Op::glFramebufferTextureLayer) attach({object(2), number(3), number(4)});
    if (call_.op == Op::glFramebufferTextureMultiviewOVR) attach({object(2), number(3), number(4), number(5)});
    if (call_.op != Op::glDrawBuffers && call_.op != Op::glReadBuffer) return;
    const bool reads = call_.op == Op::glReadBuffer;
    Framebuffer* framebuffer =
        findIn(state_.framebuffers, settings().framebuffer(reads ? GL_READ_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER));
    if (!framebuffer) return;
    const auto point = [](const Value& value) {
      return enumIn(value) == GL_BACK ? GL_COLOR_ATTACHMENT0 : enumIn(value);
    };
    if (reads) {
      framebuffer->readBuffer = point(call_.arg(0));
      return;
    }
    std::vector<Enum>& points = framebuffer->drawBuffers = {};
    std::ranges::transform(call_.arg(0).elements(), std::back_inserter(points), point);
    while (points.size() > 1 && points.back() == GL_NONE) points.pop_back();
  }

  void vertices() {
    const bool setsIndices = call_.op == Op::glBindBuffer && number(0) == GL_ELEMENT_ARRAY_BUFFER;
    const bool points = call_.op == Op::glVertexAttribPointer || call_.op == Op::glVertexAttribIPointer;
    const bool switches = call_.op == Op::glEnableVertexAttribArray || call_.op == Op::glDisableVertexAttribArray;
    if (!setsIndices && !points && !switches && call_.op != Op::glVertexAttribDivisor) return;
    VertexArray* array = findIn(state_.vertexArrays, settings().bound(Op::glBindVertexArray));
    if (array && setsIndices) array->indices = object(1);
    if (!array || setsIndices) return;
    Attribute& attribute = array->attributes[number(0)];
    if (switches) attribute.enabled = call_.op == Op::glEnableVertexAttribArray;
    if (call_.op == Op::glVertexAttribDivisor) attribute.divisor = number(1);
    if (!points) return;
    const bool integer = call_.op == Op::glVertexAttribIPointer;
    attribute = {state_.buffer(call_.self, GL_ARRAY_BUFFER),
                 attribute.enabled,
                 attribute.divisor,
                 std::clamp(number(1), 1U, 4U),
                 number(2),
                 !integer && number(3) != 0,
                 integer,
                 number(integer ? 3 : 4),
                 number(integer ? 4 : 5)};
  }

  void feedback() {
    const bool binds = (call_.op == Op::glBindBufferBase || call_.op == Op::glBindBufferRange) &&
                       number(0) == GL_TRANSFORM_FEEDBACK_BUFFER;
    if (!binds && !nameOf(call_.op).ends_with("TransformFeedback")) return;
    Feedback* bound = findIn(state_.feedbacks, settings().bound(Op::glBindTransformFeedback, GL_TRANSFORM_FEEDBACK));
    if (!bound) return;
    if (binds) bound->buffers[number(1)] = {call_.op, call_.self, call_.args};
    if (binds && object(2) == ObjectId::None) bound->buffers.erase(number(1));
    if (call_.op == Op::glBeginTransformFeedback || call_.op == Op::glEndTransformFeedback)
      bound->active = call_.op == Op::glBeginTransformFeedback;
    if (call_.op == Op::glPauseTransformFeedback) bound->paused = true;
    if (call_.op == Op::glResumeTransformFeedback || !bound->active) bound->paused = false;
  }

  State& state_;
  Context& context_;
  const Call& call_;
};

}  // namespace

bool State::follow(const Call& call) {
  lastId = std::max(lastId, numberOf(call.result));
  if (call.op == Op::glCreateContext) {
    contexts.insert_or_assign(call.result, Context{call.arg(0), Settings(call.arg(0)["version"].u32() == 1 ? 1 : 2)});
  }
  if (call.op == Op::glCreateContext || roleOf(call.op) == capture::Role::Step) {
    if (call.op != Op::glResizeCanvas) return true;
  }
  if (!nameOf(call.op).starts_with("gl."))
    throw inputError("the capture is damaged: WebGL has no call {}", nameOf(call.op));
  context(call.self);
  return Follower(*this, contexts[call.self], call).run();
}

}  // namespace framescope::webgl
