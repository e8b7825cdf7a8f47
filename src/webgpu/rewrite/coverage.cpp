#include "webgpu/rewrite/coverage.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "frame/region.hpp"
#include "webgpu/model/resources.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/rewrite/cut.hpp"
#include "webgpu/rewrite/fragment_stage.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

constexpr gpu::TextureFormat kCountsFormat = "rg16float";
constexpr size_t kQueriesInSet = 4096;

using Draws = std::vector<const Event*>;

const Event& renderPassOf(const Model& model, const Event& event) {
  const Event& pass = event.pass ? model.event(event.pass) : event;
  if (model.call(pass).op != Op::beginRenderPass) throw inputError("event {} is in no render pass", event.id);
  return pass;
}

Draws drawsIn(const Model& model, const Event& pass) {
  Draws draws;
  for (uint32_t index = pass.call; index < pass.end; ++index) {
    const Event* event = model.findEvent(model.stream().frame[index].event);
    if (event && event->isWork()) draws.push_back(event);
  }
  return draws;
}

/// Adds counting passes just after the frame's own.
class CoveragePasses {
 public:
  explicit CoveragePasses(const Model& model) : editor(model), shaders(model), model_(model) {}

  /// Makes the target of the passes that follow: one as large as those of `pass`.
  Texture aimAt(const Event& pass, bool multisampled) {
    const View view = attachmentsOf(model_, pass).at(0).view;
    const Texture& like = model_.texture(view.texture);
    const Extent size = like.mipSize(view.baseMipLevel);
    samples_ = multisampled ? like.samples : 1;
    const auto [made, isNew] = targets_.try_emplace({size.width, size.height, samples_});
    if (isNew) {
      editor.make(gpu::Texture::New{.size = Extent{size.width, size.height},
                                    .sampleCount = samples_,
                                    .format = kCountsFormat,
                                    .usage = texture_usage::kRenderAttachment});
      made->second = textureOf(editor.setup().back());
    }
    view_ = editor.make(gpu::TextureView::New{}, made->second.id);
    encoder_ = model_.call(pass).self;
    out_ = &editor.after(pass.end);
    return made->second;
  }

  void begin(gpu::LoadOp loadOp, gpu::RenderPass::Copy pass = {}) {
    pass.setColorAttachments({{.view = view_, .loadOp = loadOp, .storeOp = "store"}});
    pass_ = editor.ids().make(*out_, pass, encoder_);
    stateSetUpTo_ = 0;
  }

  void add(Call call) { out_->emplace_back(std::move(call)).self = pass_; }

  void setState(const Event& draw, bool tested) {
    for (const uint32_t index : draw.state) {
      const Call& set = model_.stream().frame[index];
      if (index > stateSetUpTo_ && set.op != Op::setPipeline) add(set);
    }
    stateSetUpTo_ = draw.call;
    for (Call& call : editor.switchTo(draw, countingPipeline(model_.pipeline(draw), tested))) add(std::move(call));
  }

  void addDraw(const Event& draw) { add({model_.call(draw).op, pass_, model_.call(draw).args}); }

  StreamEditor editor;
  ShaderUses shaders;
  bool culls = true;

 private:
  ObjectId countingPipeline(ObjectId original, bool tested) {
    ObjectId& made = pipelines_[{original, tested, samples_}];
    if (made != ObjectId::None) return made;
    gpu::Pipeline::Copy pipeline = model_.descriptor<gpu::Pipeline>(original);
    fragments_.swap(pipeline, shaders.stage(original, Stage::Fragment),
                    "@fragment fn $main() -> @location(0) vec4<f32> { $keep(); return vec4<f32>(1); }");
    pipeline.editFragment().setTargets({addingTarget(kCountsFormat, tested ? color_write::kGreen : color_write::kRed)});
    pipeline.setMultisample({.count = samples_});
    if (!tested) pipeline.eraseDepthStencil();
    if (!culls) pipeline.editPrimitive().setCullMode("none");
    return made = editor.pipelineLike(original, pipeline);
  }

  const Model& model_;
  FragmentSwapper fragments_{editor};
  Calls* out_ = nullptr;
  ObjectId view_{}, encoder_{}, pass_{};
  uint32_t samples_ = 1;
  uint32_t stateSetUpTo_ = 0;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Texture> targets_;
  std::map<std::tuple<ObjectId, bool, uint32_t>, ObjectId> pipelines_;
};

}  // namespace

CoverageStream coverageOfDraw(const Model& whole, EventId id) {
  if (whole.event(id).kind != EventKind::Draw) throw inputError("event {} is no draw", id);
  const CallStream cut = cutAfter(whole, id);
  const Model model(cut);
  const Event &draw = model.event(id), &pass = renderPassOf(model, draw);
  CoveragePasses passes(model);
  passes.editor.remove(draw.call);
  const Texture counts = passes.aimAt(pass, true);

  gpu::RenderPass::Copy withDepth;
  withDepth.setDepthStencilAttachment(gpu::RenderPass(model.call(pass)).depthStencilAttachment());
  loadAttachments(withDepth);
  const StageShader shader = passes.shaders.stage(model.pipeline(draw), Stage::Fragment);
  const bool testable = withDepth.hasDepthStencilAttachment() &&
                        (!shader.module || (shader.entry && !shader.entry->output("frag_depth")));
  for (const bool tested : {false, true}) {
    if (tested && !testable) break;
    if (tested) passes.begin("load", withDepth);
    if (!tested) passes.begin("clear");
    passes.setState(draw, tested);
    passes.addDraw(draw);
    passes.add({Op::end});
  }
  return {passes.editor.finish(), counts, testable};
}

CoverageStream overdrawUpTo(const Model& whole, EventId id) {
  const CallStream cut = cutAfter(whole, id);
  const Model model(cut);
  const Event& pass = renderPassOf(model, model.event(id));
  CoveragePasses passes(model);
  const Texture counts = passes.aimAt(pass, false);
  passes.begin("clear");
  for (const Event* draw : drawsIn(model, pass)) {
    passes.editor.remove(draw->call);
    passes.setState(*draw, false);
    passes.addDraw(*draw);
  }
  passes.add({Op::end});
  return {passes.editor.finish(), counts};
}

PixelProbe probePixel(const Model& model, std::span<const EventId> ids, uint32_t x, uint32_t y) {
  CoveragePasses passes(model);
  passes.culls = false;
  PixelProbe probe;
  Calls reads;
  for (const EventId id : ids) {
    const Draws draws = drawsIn(model, model.event(id));
    passes.aimAt(model.event(id), true);
    for (size_t first = 0; first < draws.size(); first += kQueriesInSet) {
      const size_t count = std::min(kQueriesInSet, draws.size() - first);
      const ObjectId queries = passes.editor.make(gpu::QuerySet::New{.type = "occlusion", .count = count});
      reads.push_back({Op::read, queries, {bufferRegion(0, 8 * count)}});
      passes.begin("clear", gpu::RenderPass::New{.occlusionQuerySet = queries});
      for (size_t query = 0; query < count; ++query) {
        const Event& draw = *draws[first + query];
        passes.setState(draw, false);
        passes.add({Op::setScissorRect, {}, {x, y, 1, 1}});
        passes.add({Op::beginOcclusionQuery, {}, {query}});
        passes.addDraw(draw);
        passes.add({Op::endOcclusionQuery});
        probe.draws.push_back(draw.id);
      }
      passes.add({Op::end});
    }
  }
  probe.stream = passes.editor.finish();
  std::ranges::move(reads, std::back_inserter(probe.stream.frame));
  return probe;
}

}  // namespace framescope::webgpu
