#include <algorithm>
#include <cstring>
#include <numeric>

#include "shader/glsl/debug_forms.hpp"
#include "webgl/model/draw.hpp"
#include "webgl/replay/backend.hpp"
#include "webgl/replay/mesh_readout.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/programs.hpp"
#include "webgl/rewrite/tallies.hpp"

namespace framescope::webgl {
namespace {

using shader::Record;

constexpr double kWorkOfGates = 20;

class WebGlDebugger final : public EventDebugger {
 public:
  WebGlDebugger(Session& session, const Model& model, const Event& event, std::function<Bytes(ObjectId)> bytesOf)
      : session_(session), model_(model), event_(event), draw_(model.call(event)), bytesOf_(std::move(bytesOf)) {
    model.withState(event.call, [&](const State& state) { state_ = state; });
    sources_ = Sources::of(model.programOf(event));
  }

  RasterFacts rasterFacts() const override {
    const Settings& settings = state_.settings(draw_.self);
    const auto named = [&](Op op, Enum key = 0, size_t argument = 0) {
      return enumName(enumIn(settings(op, key).at(argument)));
    };
    RasterFacts facts{
        {fmt::format("The draw is {}", model_.detailOf(event_)),
         fmt::format("`cullFace` is {} and `frontFace` is {}", named(Op::glCullFace), named(Op::glFrontFace)),
         fmt::format("`scissor` was given {}", fmt::join(boxOf(Op::glScissor), ", ")), "",
         fmt::format("`stencilFunc` is {} in front and {} behind", named(Op::glStencilFuncSeparate, GL_FRONT, 1),
                     named(Op::glStencilFuncSeparate, GL_BACK, 1)),
         fmt::format("`depthFunc` is {}", named(Op::glDepthFunc))}};
    facts.writesDepthOrStencil = writesDepthOrStencil(state_, draw_.self);
    facts.writesMemory = std::ranges::any_of(
        accessesOf(state_, draw_), [&](const Access& each) { return each.writes && model_.findBuffer(each.resource); });
    if (std::ranges::count(settings(Op::glColorMaskiOES), Value(false)) == 4)
      facts.masking = "`colorMask` is false for every channel";
    if (settings.enabled(GL_RASTERIZER_DISCARD)) facts.masking = "RASTERIZER_DISCARD is enabled";
    const std::array<int64_t, 4> viewport = boxOf(Op::glViewport);
    const Extent size = framebufferSize(state_, draw_.self);
    const auto shows = [&](size_t axis, int64_t length) {
      return std::min(viewport.at(axis) + viewport.at(axis + 2), length) > std::max<int64_t>(viewport.at(axis), 0);
    };
    if (!shows(0, size.width) || !shows(1, size.height))
      facts.lostViewport = fmt::format("`viewport` was given {}, and the target is {} by {}", fmt::join(viewport, ", "),
                                       size.width, size.height);
    return facts;
  }

  std::optional<Gate> closedGate(std::optional<Pixel> pixel) override {
    Writer out = upToDraw();
    Tallies tallies;
    for (size_t index = 0; index < kGates; ++index) {
      const auto gate = static_cast<Gate>(index);
      const Tally tally =
          tallies.of(out, gate < Gate::Stencil ? Tallies::Kind::Fragments : Tallies::Kind::TestedFragments);
      clearTally(out, tally);
      out.aside([&] {
        if (out.settings().enabled(GL_RASTERIZER_DISCARD)) out.gl(Op::glDisable, {GL_RASTERIZER_DISCARD});
        if (gate < Gate::Culling) out.gl(Op::glDisable, {GL_CULL_FACE});
        if (gate < Gate::Scissor) out.gl(Op::glDisable, {GL_SCISSOR_TEST});
        if (gate < Gate::Depth) out.gl(Op::glDisable, {GL_DEPTH_TEST});
        out.gl(Op::glStencilMask, {0});
        if (pixel) narrowTo(out, *pixel);
        if (gate < Gate::Discard) return tallyFragments(out, draw_, tally);
        tallySurvivors(out, draw_, tally, model_.shaders());
      });
      readTotals(out, tally);
    }
    const std::vector<Bytes> reads = session_.prepare(out.take(), kWorkOfGates).run();
    const auto closed =
        std::ranges::find_if(reads, [](const Bytes& read) { return std::ranges::max(Totals::from(read).sum) == 0; });
    return closed == reads.end() ? std::nullopt : std::optional(static_cast<Gate>(closed - reads.begin()));
  }

  Mesh mesh() override {
    const VertexArray* array = state_.findVertexArray(draw_.self);
    const bool isIndexed = array && DrawArguments::of(draw_).indexType != 0;
    return readMesh(session_, upToDraw(), draw_, parsed(Stage::Vertex), isIndexed ? bytesOf_(array->indices) : Bytes());
  }

  TraceRun trace(const Invocation& invocation, const shader::Instrumentation& tracing) override {
    const glsl::Readout readout = tracingForm(parsed(invocation.stage), tracing);
    const Extent size = framebufferSize(state_, draw_.self);
    if (invocation.stage == Stage::Vertex ? !oneVertexOf(draw_, invocation.at[0], invocation.at[1])
                                          : invocation.at[0] >= size.width || invocation.at[1] >= size.height)
      return {};
    // A fragment that the tests reject can still be traced.
    for (const bool tested : {true, false}) {
      const std::vector<Record> head = records(invocation, readout, tested, 0, glsl::kRecordsBeforeSteps);
      if (head[1][1] == 0) continue;
      const ByteView result = bytesOf(head).last(sizeof(Record));
      const auto count = static_cast<uint32_t>(head[0][0]);
      return {
          {head[0], head[1]},
          count > 0 ? records(invocation, readout, tested, glsl::kRecordsBeforeSteps, count) : std::vector<Record>{},
          1,
          {result.begin(), result.end()}};
    }
    return {};
  }

  TextureSlice show(uint32_t line, const std::string& expression) override {
    Writer out = upToDraw();
    const Tally tally = Tallies().of(out, Tallies::Kind::TestedFragments);
    clearTally(out, tally);
    out.asideUnfed([&] {
      beginRecords(out, tally);
      drawReadout(out, draw_, sources_, Stage::Fragment, showingForm(parsed(Stage::Fragment), line, expression), 0);
    });
    const TextureRegion region = wholeRegion(out.state().surface(tally.textures[0]), 0, 0);
    const Texture texture = storedTexture(out.state(), tally.textures[0], region);
    out.add(readImageStep(out.state(), tally.textures[0], region));
    return {texture, texture, 0, "all", session_.prepare(out.take(), kWorkOfGates).run().at(0)};
  }

 private:
  const glsl::Module& parsed(Stage stage) const {
    return model_.shaders().valid(state_.context(draw_.self), sources_[stage], stage);
  }

  std::array<int64_t, 4> boxOf(Op setter) const {
    const Array& box = state_.settings(draw_.self)(setter);
    return {intIn(box.at(0)), intIn(box.at(1)), intIn(box.at(2)), intIn(box.at(3))};
  }

  Writer upToDraw() const {
    Scene before = withPlainTargets(leadingTo(model_.scene(), event_.id));
    before.frame.pop_back();
    Writer out(before.start);
    for (const Call& call : before.frame) out.add(call);
    out.context = draw_.self;
    return out;
  }

  /// Leaves it that pixel, or none if the scissor leaves it out.
  void narrowTo(Writer& out, Pixel pixel) const {
    const int64_t x = pixel[0], y = int64_t{framebufferSize(state_, draw_.self).height} - 1 - pixel[1];
    const std::array<int64_t, 4> box = boxOf(Op::glScissor);
    const bool isIn = !out.settings().enabled(GL_SCISSOR_TEST) ||
                      (x >= box[0] && x - box[0] < box[2] && y >= box[1] && y - box[1] < box[3]);
    out.gl(Op::glEnable, {GL_SCISSOR_TEST});
    out.gl(Op::glScissor, {x, y, isIn ? 1 : 0, 1});
  }

  /// A shader can write nothing but its colour, so each record is a draw.
  std::vector<Record> records(const Invocation& invocation, const glsl::Readout& readout, bool tested, uint32_t first,
                              uint32_t count) {
    using enum Tallies::Kind;
    const bool isVertex = invocation.stage == Stage::Vertex;
    Writer out = upToDraw();
    const Tally tally = Tallies().of(out, isVertex ? Vertices : tested ? TestedFragments : Fragments);
    out.asideUnfed([&] {
      if (isVertex) beginPoints(out, 1);
      if (!isVertex) narrowTo(out, {invocation.at[0], invocation.at[1]});
      out.gl(Op::glStencilMask, {0});
      // The fragment that is left has the depth that the draw leaves.
      if (!isVertex && tested && out.settings()(Op::glDepthMask).at(0) == Value(true)) {
        tallySurvivors(out, draw_, tally, model_.shaders());
        out.gl(Op::glDepthFunc, {GL_EQUAL});
      }
      clearTally(out, tally);
      beginRecords(out, tally);
      out.useSibling(isVertex ? Sources{readout.source, readout.fragment}
                              : sources_.with(Stage::Fragment, readout.source));
      const uint32_t bottom = out.state().surface(tally.textures[0]).base()->size.height - 1;
      const TextureRegion texel{.origin = {isVertex ? 0 : invocation.at[0], isVertex ? bottom : invocation.at[1]}};
      const Call draw = isVertex ? oneVertexOf(draw_, invocation.at[0], invocation.at[1]).value_or(draw_) : draw_;
      for (uint32_t record = first; record < first + count; ++record) {
        out.gl(Op::glUniform1f, {readout.groupUniform, record});
        out.repeat(draw);
        out.add(readImageStep(out.state(), tally.textures[0], texel));
      }
    });
    std::vector<Record> all;
    // The one before lives until this one has its program.
    last_ = std::make_unique<Replay>(session_.prepare(out.take(), kWorkOfGates + count));
    last_->run([&](const Bytes& read) { std::memcpy(&all.emplace_back(), read.data(), sizeof(Record)); });
    return all;
  }

  Session& session_;
  const Model& model_;
  const Event& event_;
  const Call& draw_;
  std::function<Bytes(ObjectId)> bytesOf_;
  State state_;
  Sources sources_;
  std::unique_ptr<Replay> last_;
};

}  // namespace

std::unique_ptr<EventDebugger> Backend::debugger(const frame::Model& any, const Event& event) {
  const Model& model = Model::of(any);
  return std::make_unique<WebGlDebugger>(session_, model, event, [this, &model, &event](ObjectId buffer) {
    return bytesOf(model, buffer, {event.id, true});
  });
}

}  // namespace framescope::webgl
