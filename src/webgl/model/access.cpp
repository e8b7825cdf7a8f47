#include "webgl/model/access.hpp"

#include "webgl/model/draw.hpp"

namespace framescope::webgl {
namespace {

class AccessFinder {
 public:
  AccessFinder(const State& state, const Call& call)
      : state_(state), call_(call), context_(state.contextOf(call)), settings_(state.settings(context_)) {}

  std::vector<Access> run() {
    if (isDraw(call_.op)) draw();
    if (isClear(call_.op)) clear();
    if (isCopy(call_.op)) copy();
    if (!call_.event) upload();
    std::erase_if(found_, [&](const Access& each) {
      return !state_.surfaces.contains(each.resource) && !state_.buffers.contains(each.resource);
    });
    return std::move(found_);
  }

 private:
  Enum number(size_t index) const { return enumIn(call_.arg(index)); }

  void addAttachment(const Attachment* attachment, Access access) {
    if (!attachment) return;
    const Surface& surface = state_.surface(attachment->surface);
    const bool isWhole = surface.levels.size() == 1 && surface.base()->size.layers == 1;
    access.resource = attachment->surface;
    access.replaces = access.replaces && isWhole;
    access.level = attachment->level;
    access.layer = attachment->layer;
    found_.push_back(access);
  }

  void addColours(const Framebuffer& framebuffer, const Access& access) {
    for (const Enum point : framebuffer.drawBuffers) addAttachment(framebuffer.find(point), access);
  }

  void draw() {
    const Framebuffer* framebuffer = state_.findFramebuffer(context_);
    if (framebuffer && !settings_.enabled(GL_RASTERIZER_DISCARD)) {
      addColours(*framebuffer, {.use = Use::Attachment, .writes = true});
      const bool writes = writesDepthOrStencil(state_, context_);
      for (const auto& [point, aspect] :
           {std::pair(GL_DEPTH_ATTACHMENT, kDepth), std::pair(GL_STENCIL_ATTACHMENT, kStencil)})
        addAttachment(testedAttachment(state_, context_, point),
                      {.use = Use::Attachment, .reads = true, .writes = writes, .aspects = aspect});
    }
    for (const SampledTexture& each : sampledTextures(state_, context_))
      found_.push_back({.resource = each.texture, .reads = true, .aspects = kColour | kDepth});
    for (const UsedAttribute& each : usedAttributes(state_, context_)) {
      if (each.array) found_.push_back({each.array->buffer, Use::Vertices, true});
    }
    if (DrawArguments::of(call_).indexType)
      found_.push_back({state_.buffer(context_, GL_ELEMENT_ARRAY_BUFFER), Use::Indices, true});
    if (const Program* program = state_.findProgram(context_)) {
      for (const auto& [name, index] : program->blockBindings)
        found_.push_back({settings_[{Op::glBindBufferBase, index}].arg(2).object(), Use::Binding, true});
    }
    if (const Feedback* feedback = state_.findRunningFeedback(context_)) {
      for (const auto& [index, bind] : feedback->buffers)
        found_.push_back({bind.arg(2).object(), Use::Binding, false, true});
    }
  }

  bool coversAll() const {
    if (settings_.enabled(GL_RASTERIZER_DISCARD)) return false;
    const Array& box = settings_(Op::glScissor);
    const Extent size = framebufferSize(state_, context_);
    return !settings_.enabled(GL_SCISSOR_TEST) || (box[0] == Value(0) && box[1] == Value(0) &&
                                                   countIn(box[2]) >= size.width && countIn(box[3]) >= size.height);
  }

  void clear() {
    const Framebuffer* framebuffer = state_.findFramebuffer(context_);
    if (!framebuffer) return;
    const bool isPlain = call_.op == Op::glClear;
    const auto clears = [&](Enum bit, Enum buffer) {
      return isPlain ? (number(0) & bit) != 0
                     : number(0) == buffer || (number(0) == GL_DEPTH_STENCIL && buffer != GL_COLOR);
    };
    const auto access = [&](uint32_t aspect, bool unmasked) {
      return Access{.use = Use::Attachment, .writes = true, .replaces = unmasked && coversAll(), .aspects = aspect};
    };
    for (uint32_t slot = 0; slot < framebuffer->drawBuffers.size() && clears(GL_COLOR_BUFFER_BIT, GL_COLOR); ++slot) {
      const bool unmasked = std::ranges::count(settings_(Op::glColorMaskiOES, slot), Value(false)) == 0;
      if (isPlain || number(1) == slot)
        addAttachment(framebuffer->find(framebuffer->drawBuffers[slot]), access(kColour, unmasked));
    }
    if (clears(GL_DEPTH_BUFFER_BIT, GL_DEPTH) && numberIn(settings_(Op::glDepthMask)[0]) != 0)
      addAttachment(framebuffer->find(GL_DEPTH_ATTACHMENT), access(kDepth, true));
    if (clears(GL_STENCIL_BUFFER_BIT, GL_STENCIL)) {
      const bool unmasked = (enumIn(settings_(Op::glStencilMaskSeparate, GL_FRONT)[1]) & 0xff) == 0xff;
      addAttachment(framebuffer->find(GL_STENCIL_ATTACHMENT), access(kStencil, unmasked));
    }
  }

  void blit(const Framebuffer& source) {
    const Framebuffer* target = state_.findFramebuffer(context_);
    if (!target) return;
    const Extent size = framebufferSize(state_, context_);
    const bool fills =
        coversAll() && number(4) == 0 && number(5) == 0 && number(6) == size.width && number(7) == size.height;
    const Access from{.use = Use::CopySource, .reads = true},
        to{.use = Use::CopyDestination, .writes = true, .replaces = fills};
    if (number(8) & GL_COLOR_BUFFER_BIT) {
      addAttachment(source.find(source.readBuffer), from);
      addColours(*target, to);
    }
    for (const auto& [bit, point, aspect] : {std::tuple(GL_DEPTH_BUFFER_BIT, GL_DEPTH_ATTACHMENT, kDepth),
                                             std::tuple(GL_STENCIL_BUFFER_BIT, GL_STENCIL_ATTACHMENT, kStencil)}) {
      if (!(number(8) & bit) || !source.find(point) || !target->find(point)) continue;
      addAttachment(source.find(point), {.use = from.use, .reads = true, .aspects = aspect});
      addAttachment(target->find(point), {.use = to.use, .writes = true, .replaces = fills, .aspects = aspect});
    }
  }

  void copy() {
    if (call_.op == Op::glCopyBufferSubData) {
      found_.push_back({state_.buffer(context_, number(0)), Use::CopySource, true});
      return found_.push_back({state_.buffer(context_, number(1)), Use::CopyDestination, false, true});
    }
    if (call_.op == Op::glGenerateMipmap)
      return found_.push_back({settings_.texture(number(0)), Use::CopyDestination, true, true});
    const Framebuffer* source = state_.findFramebuffer(context_, GL_READ_FRAMEBUFFER);
    if (!source) return;
    if (call_.op == Op::glBlitFramebuffer) return blit(*source);
    addAttachment(source->find(source->readBuffer), {.use = Use::CopySource, .reads = true});
    const bool readsPixels = call_.op == Op::glReadPixels;
    found_.push_back(
        {.resource = readsPixels ? state_.buffer(context_, GL_PIXEL_PACK_BUFFER) : settings_.texture(number(0)),
         .use = Use::CopyDestination,
         .writes = true,
         .level = readsPixels ? 0 : number(1)});
  }

  void upload() {
    const auto add = [&](ObjectId id, bool replaces, uint32_t level = 0) {
      found_.push_back({id, Use::Upload, false, true, replaces, kColour | kDepth | kStencil, level});
    };
    const std::string_view name = nameOf(call_.op);
    if (call_.op == Op::contents) add(call_.self, false, call_.arg(0)["mipLevel"].u32());
    if (call_.op == Op::glBufferData || call_.op == Op::glBufferSubData)
      add(state_.buffer(context_, number(0)), call_.op == Op::glBufferData);
    if (name.starts_with("gl.renderbufferStorage")) add(settings_.bound(Op::glBindRenderbuffer, GL_RENDERBUFFER), true);
    if (call_.op == Op::glClearCanvas || call_.op == Op::glResizeCanvas) {
      for (const ObjectId id : {state_.context(context_).colour, state_.context(context_).depth}) add(id, true);
    }
    if (name.starts_with("gl.invalidate")) invalidate();
    if ((!name.starts_with("gl.tex") && !name.starts_with("gl.compressedTex")) || name.starts_with("gl.texParameter"))
      return;
    const ObjectId id = settings_.texture(number(0));
    const Surface* texture = findIn(state_.surfaces, id);
    const bool redefines =
        name.find("Sub") == std::string_view::npos && texture && texture->levels.size() <= 1 && number(1) == 0;
    add(id, redefines || name.starts_with("gl.texStorage"), name.starts_with("gl.texStorage") ? 0 : number(1));
    if (!call_.args.empty() && call_.args.back().getIf<double>() && !name.starts_with("gl.texStorage"))
      found_.push_back({state_.buffer(context_, GL_PIXEL_UNPACK_BUFFER), Use::CopySource, true});
  }

  /// What is left is undefined, so it has to be put back before the next run.
  void invalidate() {
    const Framebuffer* framebuffer = state_.findFramebuffer(context_, number(0));
    for (const Value& point : framebuffer ? call_.arg(1).elements() : Array{}) {
      const Enum named = enumIn(point) == GL_DEPTH_STENCIL_ATTACHMENT ? GL_DEPTH_ATTACHMENT : enumIn(point);
      addAttachment(framebuffer->find(named), {.use = Use::Resolve, .writes = true, .aspects = 0});
    }
  }

  const State& state_;
  const Call& call_;
  ObjectId context_;
  const Settings& settings_;
  std::vector<Access> found_;
};

}  // namespace

uint32_t aspectBit(std::string_view aspect) {
  return aspect == "depth-only" ? kDepth : aspect == "stencil-only" ? kStencil : kColour;
}

uint32_t aspectsOf(const Format& format) {
  return format.depthOrStencil() ? (format.depth ? kDepth : 0) | (format.stencil ? kStencil : 0) : kColour;
}

std::vector<Access> accessesOf(const State& state, const Call& call) {
  if (call.op == Op::endFrame) return {};
  if (call.op == Op::read) return {{call.arg(0).object(), Use::Read, true, false, false, kColour | kDepth | kStencil}};
  return AccessFinder(state, call).run();
}

std::map<ObjectId, FrameUse> resourcesUsed(const Scene& scene) {
  std::map<ObjectId, FrameUse> used;
  walk(scene, [&](const Call& call, const State& state) {
    for (const Access& access : accessesOf(state, call)) {
      FrameUse& use = used[access.resource];
      (access.replaces ? use.replaced : use.needed) |= access.aspects & ~(use.replaced | use.needed);
      use.written = use.written || access.writes;
      use.drawnTo = use.drawnTo || (access.writes && access.use != Use::Upload);
      use.sampled = use.sampled || (access.use == Use::Binding && access.reads);
    }
  });
  return used;
}

}  // namespace framescope::webgl
