#include "webgl/model/flatten.hpp"

#include "base/error.hpp"

namespace framescope::webgl {
namespace {

class Flattener {
 public:
  explicit Flattener(const CallStream& stream) {
    constexpr uint32_t kMostIds = 1U << 30;
    for (const Call& call : stream.setup) state_.lastId = std::max(state_.lastId, numberOf(call.result));
    if (state_.lastId > kMostIds) throw inputError("the capture is damaged: it numbers an object {}", state_.lastId);
    for (const Call& call : stream.setup) setUp(call);
    scene_.start = state_;
    for (const Call& call : stream.frame) add(call);
    closePass();
    EventId events = 0;
    for (Call& call : scene_.frame)
      call.event = call.op == Op::glBeginPass || isDraw(call.op) || isCopy(call.op) ? ++events : 0;
  }

  Scene take() { return std::move(scene_); }

 private:
  void addDefaults(ObjectId id) {
    Context& context = state_.contexts[id];
    Framebuffer canvas{{id}, true, {{GL_COLOR_ATTACHMENT0, {context.colour}}}};
    if (const Level* level = state_.surface(context.depth).base()) {
      canvas.attachments[level->format->stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT] = {context.depth};
    }
    state_.surface(context.colour);
    state_.framebuffers[context.framebuffer = state_.newId()] = canvas;
    state_.vertexArrays[context.vertexArray = state_.newId()] = {{id}};
    if (context.version() == 2) state_.feedbacks[context.feedback = state_.newId()] = {{id}};
    for (const Call& call : defaultsToBind(id)) state_.follow(call);
  }

  /// Deleting what is bound binds the default.
  Calls defaultsToBind(ObjectId id) const {
    const Context& context = state_.context(id);
    Calls calls;
    const auto bindIfNone = [&](Op op, Enum target, ObjectId object) {
      if (object == ObjectId::None || context.settings.bound(op, target) != ObjectId::None) return;
      calls.push_back({op, id, target ? Array{target, object} : Array{object}});
    };
    for (const Enum target :
         context.version() == 1 ? std::vector{GL_FRAMEBUFFER} : std::vector{GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER})
      bindIfNone(Op::glBindFramebuffer, target, context.framebuffer);
    bindIfNone(Op::glBindVertexArray, 0, context.vertexArray);
    bindIfNone(Op::glBindTransformFeedback, GL_TRANSFORM_FEEDBACK, context.feedback);
    return calls;
  }

  Call withDefaults(Call call) const {
    const bool binds =
        call.op == Op::glBindFramebuffer || call.op == Op::glBindVertexArray || call.op == Op::glBindTransformFeedback;
    if (!binds || call.args.empty() || !call.args.back().isNull()) return call;
    const Context& context = state_.context(call.self);
    call.args.back() = reference(call.op == Op::glBindFramebuffer   ? context.framebuffer
                                 : call.op == Op::glBindVertexArray ? context.vertexArray
                                                                    : context.feedback);
    return call;
  }

  void setUp(const Call& call) {
    state_.follow(withDefaults(call));
    if (call.op == Op::glCreateCanvasImage && !call.arg(0)["colour"].flag()) addDefaults(call.self);
    const bool isCompressed = nameOf(call.op).starts_with("gl.compressedTex");
    if (call.op != Op::contents && !isCompressed) return;
    const ObjectId owner = isCompressed ? state_.settings(call.self).texture(enumIn(call.arg(0))) : call.self;
    if (Surface* surface = findIn(state_.surfaces, owner)) surface->contents.push_back(call);
    if (BufferObject* buffer = findIn(state_.buffers, owner)) buffer->contents = call.arg(1).blob();
  }

  void closePass() {
    if (!pass_) return;
    scene_.frame.insert(scene_.frame.begin() + static_cast<ptrdiff_t>(passEnd_), {Op::glEndPass, pass_->context});
    pass_.reset();
  }

  void enterPass(const Call& work) {
    const Framebuffer* target = state_.findFramebuffer(work.self);
    if (!target) throw inputError("the capture is damaged: it draws to no framebuffer");
    const ObjectId id = state_.settings(work.self).framebuffer();
    if (pass_ && id == passFramebuffer_ && pass_->attachments == target->attachments) return;
    closePass();
    pass_ = *target;
    passFramebuffer_ = id;
    scene_.frame.push_back({.op = Op::glBeginPass, .self = work.self, .stack = isClear(work.op) ? work.stack : 0});
  }

  void append(Call call) {
    state_.follow(call);
    scene_.frame.push_back(std::move(call));
  }

  void add(const Call& call) {
    // These are a replay's own.
    const bool isOurs = roleOf(call.op) == capture::Role::Step && call.op != Op::contents && call.op != Op::endFrame &&
                        call.op != Op::glMade && call.op != Op::glClearCanvas && call.op != Op::glResizeCanvas;
    if (isOurs || roleOf(call.op) == capture::Role::Create || call.result != ObjectId::None)
      throw inputError("the capture is damaged: a frame cannot have {}", nameOf(call.op));
    if (call.op != Op::endFrame) state_.context(state_.contextOf(call));
    for (const ObjectId id : std::exchange(shown_, {})) append({Op::glClearCanvas, id});
    const bool works = isDraw(call.op) || isClear(call.op);
    if (works) enterPass(call);
    if (isCopy(call.op) || call.op == Op::endFrame || call.op == Op::glResizeCanvas || call.op == Op::glClearCanvas)
      closePass();
    // A replay's canvas is never shown, so it keeps its picture to be read.
    const Framebuffer* invalidated =
        nameOf(call.op).starts_with("gl.invalidate") ? state_.findFramebuffer(call.self, enumIn(call.arg(0))) : nullptr;
    if (invalidated && invalidated->ofCanvas) return;
    append(withDefaults(call));
    if (works) passEnd_ = scene_.frame.size();
    if (nameOf(call.op).starts_with("gl.delete"))
      std::ranges::for_each(defaultsToBind(call.self), [&](const Call& each) { append(each); });
    for (const Value& image : call.op == Op::endFrame ? call.arg(0).elements() : Array{}) {
      const ObjectId context = state_.surface(image.object()).context;
      if (!state_.context(context).descriptor["keeps"].flag()) shown_.push_back(context);
    }
  }

  State state_;
  Scene scene_;
  std::optional<Framebuffer> pass_;
  ObjectId passFramebuffer_{};
  size_t passEnd_ = 0;
  std::vector<ObjectId> shown_;
};

/// The picture that a page takes from its canvas at the end is the one to be compared and shown.
void keepLastPictures(Calls& frame) {
  std::map<ObjectId, size_t> clears;
  for (size_t index = 0; index < frame.size(); ++index) {
    if (frame[index].op == Op::glClearCanvas) clears[frame[index].self] = index;
    if (frame[index].event) clears.erase(frame[index].self);
  }
  for (const auto& [context, index] : clears) frame[index] = {Op::glMade, context};
}

}  // namespace

Scene flatten(const CallStream& stream) {
  Scene scene = Flattener(stream).take();
  keepLastPictures(scene.frame);
  return scene;
}

std::vector<Event> eventsOf(const Calls& frame) {
  std::vector<Event> events;
  std::optional<size_t> pass;
  for (uint32_t index = 0, frames = 0; index < frame.size(); ++index) {
    const Call& call = frame[index];
    frames += call.op == Op::endFrame ? 1 : 0;
    if (call.op == Op::glEndPass && pass) events[*std::exchange(pass, std::nullopt)].end = index;
    if (!call.event) continue;
    const EventId parent = pass ? events[*pass].id : 0;
    if (call.op == Op::glBeginPass) pass = events.size();
    const EventKind kind = call.op == Op::glBeginPass ? EventKind::Pass
                           : isDraw(call.op)          ? EventKind::Draw
                                                      : EventKind::Copy;
    events.push_back({call.event, kind, parent, parent, frames, index, index});
  }
  return events;
}

}  // namespace framescope::webgl
