#include "webgpu/rewrite/frame_loops.hpp"

#include <algorithm>

#include "frame/region.hpp"
#include "webgpu/rewrite/extended_pipeline.hpp"
#include "webgpu/rewrite/read_numbers.hpp"

namespace framescope::webgpu {
namespace {

/// Clear of a variant's own ids and those of the fixed inputs.
constexpr uint32_t kIdsBelowGuards = 1U << 25;
constexpr uint32_t kIdsForModules = 1U << 20;

Stage guardedStageOf(const Event& event) { return event.kind == EventKind::Draw ? Stage::Fragment : Stage::Compute; }

bool hasOpenLoops(const StageShader& shader) {
  return shader.entry && !limitsForOpenLoops(*shader.module, *shader.entry, 1).empty();
}

void setGuardedModule(gpu::Pipeline::Edit pipeline, ObjectId module) {
  editStage(pipeline, pipeline.compute() ? Stage::Compute : Stage::Fragment).setModule(module);
}

uint32_t roundsAt(ByteView read, size_t word) { return static_cast<uint32_t>(numberAt(read, 4 * word)); }

}  // namespace

FrameLoops::FrameLoops(const Model& model, ShaderUses& shaders, const Reach& reach)
    : firstId_(numberOf(IdSource(model.stream()).next()) + kIdsBelowGuards) {
  for (const Event& event : model.events()) {
    if (event.kind != EventKind::Draw && !reach.dispatches.contains(event.id)) continue;
    if (!unwatched_ && reach.vertices.contains(event.id) &&
        hasOpenLoops(shaders.stage(model.pipeline(event), Stage::Vertex)))
      unwatched_ = event.id;
    const StageShader stage = shaders.stage(model.pipeline(event), guardedStageOf(event));
    if (!stage.entry) continue;
    const auto [found, isNew] = shaders_.try_emplace(stage.entry, Shader{stage, event.id, words_});
    Shader& shader = found->second;
    if (isNew) shader.limits = limitsForOpenLoops(*stage.module, *stage.entry, wgsl::kNoLoopLimit);
    if (isNew) words_ += shader.limits.size();
    if (!shader.limits.empty()) byEvent_[event.id] = &shader;
  }
}

std::map<ObjectId, ObjectId> FrameLoops::addModules(CallStream& stream, bool watch) {
  std::map<ObjectId, ObjectId> byPipeline;
  std::map<ObjectId, Call> made;
  {
    const Model model(stream);
    ShaderUses shaders(model);
    std::set<ObjectId> seen;
    for (const auto& [id, shader] : byEvent_) {
      const Event* event = model.findEvent(id);
      if (!event || !seen.insert(model.pipeline(*event)).second) continue;
      // An experiment that edits a shader keeps its loops, in their order, or runs none of them.
      const StageShader stage = shaders.stage(model.pipeline(*event), guardedStageOf(*event));
      // A user's edit may have other loops, and is bounded apart.
      if (!hasOpenLoops(stage) || loopsOf(*stage.module).size() != shader->limits.size()) continue;
      const wgsl::LoopWatch report{.binding = firstSpareBinding(model, *event), .firstWord = shader->firstWord};
      const std::string source = guardLoops(*stage.module, shader->limits, watch ? report : wgsl::LoopWatch{}).source;
      const ObjectId fresh{firstId_ + static_cast<uint32_t>(modules_.size())};
      const ObjectId module = modules_.try_emplace(hashOf(asBytes(source)), fresh).first->second;
      made[module] = {Op::createShaderModule, ObjectId::None, {gpu::ShaderModule::New{.code = source}}, module};
      byPipeline[model.pipeline(*event)] = module;
    }
  }
  Calls setup;
  for (auto& [id, call] : made) setup.push_back(std::move(call));
  std::ranges::move(stream.setup, std::back_inserter(setup));
  stream.setup = std::move(setup);
  return byPipeline;
}

CallStream FrameLoops::guarded(CallStream stream) {
  if (empty()) return stream;
  const std::map<ObjectId, ObjectId> modules = addModules(stream, false);
  for (Call& call : stream.setup) {
    if (const auto found = modules.find(call.result); found != modules.end())
      setGuardedModule(gpu::Pipeline::Edit(call), found->second);
  }
  return stream;
}

CallStream FrameLoops::watched(CallStream stream) {
  if (empty()) return stream;
  const std::map<ObjectId, ObjectId> modules = addModules(stream, true);
  const ObjectId report{firstId_ + kIdsForModules};
  const uint64_t size = uint64_t{4} * words_;
  stream.setup.push_back(
      {Op::createBuffer, {}, {gpu::Buffer::New{.size = size, .usage = buffer_usage::kStorage}}, report});
  const Model model(stream);
  StreamEditor editor(model);
  std::map<ObjectId, ExtendedPipeline> pipelines;
  for (const Event& event : model.events()) {
    const auto module = modules.find(model.pipeline(event));
    if (module == modules.end() || !byEvent_.contains(event.id)) continue;
    ExtendedPipeline& extended = pipelines[module->first];
    if (extended.pipeline == ObjectId::None) {
      gpu::Pipeline::Copy descriptor = model.pipelineOf(event);
      setGuardedModule(descriptor, module->second);
      extended = extendPipeline(editor, event, descriptor, 1);
    }
    editor.before(event.call) = switchToExtended(editor, event, extended, {{.buffer = report}});
    editor.after(event.call) = programCalls(model, event);
  }
  CallStream result = editor.finish();
  result.frame.push_back({Op::read, report, {bufferRegion(0, size)}});
  return result;
}

void FrameLoops::setLimits(ByteView read) {
  for (auto& [entry, shader] : shaders_) {
    for (size_t loop = 0; loop < shader.limits.size(); ++loop) {
      if (shader.limits[loop] != 0) shader.limits[loop] = wgsl::limitAbove(roundsAt(read, shader.firstWord + loop));
    }
  }
}

std::optional<FrameLoops::Overrun> FrameLoops::overrunIn(ByteView read) const {
  for (const auto& [event, shader] : byEvent_) {
    for (size_t loop = 0; loop < shader->limits.size() && event == shader->firstEvent; ++loop) {
      const uint32_t limit = shader->limits[loop];
      if (limit == 0 || roundsAt(read, shader->firstWord + loop) < limit) continue;
      const wgsl::Module& module = *shader->original.module;
      return Overrun{event, shader::LineIndex(module.source()).lineOf(loopsOf(module)[loop].stmt->start), limit};
    }
  }
  return std::nullopt;
}

}  // namespace framescope::webgpu
