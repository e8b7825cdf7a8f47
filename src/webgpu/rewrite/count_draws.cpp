#include "webgpu/rewrite/count_draws.hpp"

#include <algorithm>

#include "frame/region.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/shader_uses.hpp"
#include "webgpu/rewrite/extended_pipeline.hpp"
#include "webgpu/rewrite/fragment_stage.hpp"
#include "webgpu/rewrite/read_numbers.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

/// A draw's tally starts at a multiple of the strictest offset alignment.
constexpr uint32_t kTallyWords = 64;
enum TallyWord { kFragments, kPixels, kSerial, kWidth };
enum FixedRead { kTallies, kQueries, kFixedReads };

/// `seen` has the serial number of the last draw that touched each pixel.
constexpr std::string_view kCountingShader = R"(
struct $Tally {{ fragments: atomic<u32>, pixels: atomic<u32>, serial: u32, width: u32 }}
@group(0) @binding({0}) var<storage, read_write> $tally: $Tally;
@group(0) @binding({0} + 1) var<storage, read_write> $seen: array<atomic<u32>>;
@fragment fn $main(@builtin(position) $at: vec4<f32>) {{
  $keep();
  atomicAdd(&$tally.fragments, 1u);
  let $last = atomicMax(&$seen[u32($at.y) * $tally.width + u32($at.x)], $tally.serial);
  if ($last != $tally.serial) {{ atomicAdd(&$tally.pixels, 1u); }}
}})";

/// What is needed to make sense of the reads for one draw.
struct CountedDraw {
  EventId event = 0;
  Call call;
  std::string topology;
  bool shaded = false;
  /// Positions among the reads.
  std::optional<size_t> arguments, drawCount, stripIndices;
  uint64_t indexOffset = 0;
  size_t indexBytes = 4;

  /// An index with all bits set starts a new strip.
  void addRange(DrawCounters& counters, const std::vector<Bytes>& reads, uint64_t count, uint64_t instances,
                uint64_t first) const {
    uint64_t run = count;
    if (stripIndices) {
      const Bytes& indices = reads[*stripIndices];
      const uint64_t restart = (uint64_t{1} << 8 * indexBytes) - 1,
                     end = first + std::min<uint64_t>(count, indices.size());
      run = 0;
      for (uint64_t index = first; index < end; ++index, ++run) {
        if (numberAt(indices, indexOffset + index * indexBytes, indexBytes) != restart) continue;
        counters.primitives += instances * primitivesOf(topology, std::exchange(run, -1));
        --count;
      }
    }
    counters.vertices += instances * count;
    counters.primitives += instances * primitivesOf(topology, run);
  }

  DrawCounters geometry(const std::vector<Bytes>& reads) const {
    DrawCounters counters;
    counters.triangles = topology.starts_with("triangle");
    if (!arguments) {
      addRange(counters, reads, call.arg(0).u32(), call.arg(1).u32(1), call.arg(2).u32());
      return counters;
    }
    const uint64_t most = call.arg(2).u32(1), count = drawCount ? std::min(most, numberAt(reads[*drawCount], 0)) : most;
    const Bytes& words = reads[*arguments];
    for (uint64_t index = 0; index < count; ++index) {
      const uint64_t at = index * (words.size() / most);
      addRange(counters, reads, numberAt(words, at), numberAt(words, at + 4), numberAt(words, at + 8));
    }
    return counters;
  }
};

std::map<EventId, DrawCounters> decodeCounts(const std::vector<CountedDraw>& draws, const std::vector<Bytes>& reads) {
  std::map<EventId, DrawCounters> all;
  bool exactQueries = true;
  for (size_t slot = 0; slot < draws.size(); ++slot) {
    DrawCounters& counters = all[draws[slot].event] = draws[slot].geometry(reads);
    counters.samplesPassed = numberAt(reads[kQueries], slot * 16, 8);
    if (!draws[slot].shaded) continue;
    const uint64_t fragments = numberAt(reads[kTallies], (slot * kTallyWords + kFragments) * 4);
    counters.fragments = fragments;
    counters.pixels = numberAt(reads[kTallies], (slot * kTallyWords + kPixels) * 4);
    // Every fragment of the counting draw passes, so its query shows whether this GPU's queries count.
    exactQueries &= numberAt(reads[kQueries], slot * 16 + 8, 8) >= fragments;
  }
  for (auto& [event, counters] : all) {
    if (!exactQueries) counters.samplesPassed.reset();
  }
  return all;
}

/// Takes a stream in which each draw to be counted has a pass to itself.
class DrawCounter {
 public:
  DrawCounter(const CallStream& split, size_t count)
      : model_(split), shaders_(model_), editor_(model_), used_(resourcesUsed(model_)), tallies_(count * kTallyWords) {
    uint64_t pixels = 1;
    for (const Call& call : split.frame) {
      if (call.op != Op::beginRenderPass) continue;
      const Extent size = targetSize(call);
      pixels = std::max(pixels, uint64_t{size.width} * size.height);
    }
    talliesId_ = makeBuffer(tallies_.size() * 4);
    seen_ = makeBuffer(pixels * 4);
    queries_ = editor_.make(gpu::QuerySet::New{.type = "occlusion", .count = 2 * count});
    reads_ = {{Op::read, talliesId_, {bufferRegion(0, tallies_.size() * 4)}},
              {Op::read, queries_, {bufferRegion(0, 16 * count)}}};
  }

  DrawCounting run(const std::set<EventId>& wanted) {
    uint32_t begin = 0;
    for (uint32_t index = 0; index < model_.stream().frame.size(); ++index) {
      const Call& call = model_.stream().frame[index];
      if (call.op == Op::beginRenderPass) begin = index;
      if (wanted.contains(call.event)) count(model_.event(call.event), begin);
    }
    editor_.setup().push_back(
        {Op::contents,
         talliesId_,
         {bufferRegion(0, tallies_.size() * 4), Blob(Bytes(bytesOf(tallies_).begin(), bytesOf(tallies_).end()))}});
    CallStream stream = editor_.finish();
    std::ranges::move(reads_, std::back_inserter(stream.frame));
    return {std::move(stream),
            [draws = std::move(draws_)](const std::vector<Bytes>& reads) { return decodeCounts(draws, reads); }};
  }

 private:
  ObjectId makeBuffer(uint64_t size) {
    return editor_.make(gpu::Buffer::New{.size = size, .usage = buffer_usage::kStorage});
  }

  Extent targetSize(const Call& pass) const { return model_.texture(accessesOf(model_, pass).at(0).resource).size; }

  /// Reads part of a buffer as it is when the pass at `begin` starts.
  size_t keep(uint32_t begin, ObjectId buffer, uint64_t offset, uint64_t size) {
    if (used_[buffer].written) {
      const ObjectId copy = makeBuffer(size);
      editor_.before(begin).push_back(
          {Op::copyBufferToBuffer, editor_.call(begin).self, {buffer, offset, copy, 0, size}});
      buffer = copy;
      offset = 0;
    }
    const auto [found, isNew] = kept_.try_emplace({buffer, offset, size}, reads_.size());
    if (isNew) reads_.push_back({Op::read, buffer, {bufferRegion(offset, size)}});
    return found->second;
  }

  CountedDraw describe(const Event& draw, uint32_t begin) {
    const Call& call = model_.call(draw);
    CountedDraw counted{draw.id, call, std::string(model_.pipelineOf(draw).primitive().topology().text())};
    const bool indexed = isIndexedDraw(call.op);
    if (nameOf(call.op).ends_with("Indirect")) {
      counted.arguments = keep(begin, call.arg(0).object(), call.arg(1).u64(),
                               uint64_t{indexed ? 20U : 16U} * std::max(1U, call.arg(2).u32(1)));
      if (!call.arg(3).isNull()) counted.drawCount = keep(begin, call.arg(3).object(), call.arg(4).u64(), 4);
    }
    if (const Call* set = model_.stateCall(draw, Op::setIndexBuffer);
        set && indexed && counted.topology.ends_with("strip")) {
      counted.stripIndices = keep(begin, set->arg(0).object(), 0, model_.buffer(set->arg(0).object()).size / 4 * 4);
      counted.indexOffset = set->arg(2).u64();
      counted.indexBytes = set->arg(1) == "uint16" ? 2 : 4;
    }
    return counted;
  }

  ExtendedPipeline makeCounting(const Event& draw, const StageShader& shader) {
    gpu::Pipeline::Copy pipeline = model_.pipelineOf(draw);
    fragments_.swap(pipeline, shader, fmt::format(kCountingShader, firstSpareBinding(model_, draw)));
    for (auto target : pipeline.editFragment().editTargets()) {
      if (target) target.editValue() = gpu::ColorTargetState::New{.format = target.format(), .writeMask = 0};
    }
    if (const auto depth = pipeline.depthStencil())
      pipeline.setDepthStencil({.format = depth.format(), .depthWriteEnabled = false, .depthCompare = "always"});
    pipeline.setMultisample({.count = pipeline.multisample().count()});
    return extendPipeline(editor_, draw, pipeline, 2);
  }

  /// The calls that bring in the counting pipeline.
  Calls countingState(const Event& draw, const StageShader& shader, size_t slot) {
    ExtendedPipeline& counting = countings_[model_.pipeline(draw)];
    if (counting.pipeline == ObjectId::None) counting = makeCounting(draw, shader);
    return switchToExtended(editor_, draw, counting,
                            {{.buffer = talliesId_, .offset = slot * kTallyWords * 4, .size = 16}, {.buffer = seen_}});
  }

  void count(const Event& draw, uint32_t begin) {
    const size_t slot = draws_.size();
    const ObjectId pass = model_.call(draw).self;
    draws_.push_back(describe(draw, begin));
    for (uint32_t index = begin; editor_.call(index).op != Op::end; ++index) {
      if (editor_.call(index).op == Op::beginOcclusionQuery || editor_.call(index).op == Op::endOcclusionQuery)
        editor_.remove(index);
    }
    gpu::RenderPass::Edit(editor_.call(begin)).setOcclusionQuerySet(queries_);
    editor_.before(draw.call).push_back({Op::beginOcclusionQuery, pass, {2 * slot}});
    Calls& after = editor_.after(draw.call) = {{Op::endOcclusionQuery, pass}};

    const StageShader shader = shaders_.stage(model_.pipeline(draw), Stage::Fragment);
    if (shader.module && !shader.entry) return;
    draws_.back().shaded = true;
    tallies_[slot * kTallyWords + kSerial] = slot + 1;
    tallies_[slot * kTallyWords + kWidth] = targetSize(editor_.call(begin)).width;
    std::ranges::move(countingState(draw, shader, slot), std::back_inserter(after));
    after.push_back({Op::beginOcclusionQuery, pass, {2 * slot + 1}});
    after.emplace_back(model_.call(draw)).event = 0;
    after.push_back({Op::endOcclusionQuery, pass});
  }

  Model model_;
  ShaderUses shaders_;
  StreamEditor editor_;
  FragmentSwapper fragments_{editor_};
  std::map<ObjectId, FrameUse> used_;
  std::vector<uint32_t> tallies_;
  ObjectId talliesId_{}, seen_{}, queries_{};
  Calls reads_;
  std::map<std::tuple<ObjectId, uint64_t, uint64_t>, size_t> kept_;
  std::map<ObjectId, ExtendedPipeline> countings_;
  std::vector<CountedDraw> draws_;
};

}  // namespace

uint64_t primitivesOf(std::string_view topology, uint64_t vertices) {
  const uint64_t corners = topology.starts_with("point") ? 1 : topology.starts_with("line") ? 2 : 3;
  return topology.ends_with("strip") ? std::max(vertices + 1, corners) - corners : vertices / corners;
}

DrawCounting countDraws(CallStream stream, std::span<const EventId> draws) {
  const std::set<EventId> wanted(draws.begin(), draws.end());
  const CallStream split = splitPasses(std::move(stream), [&](EventId event) { return wanted.contains(event); });
  return DrawCounter(split, wanted.size()).run(wanted);
}

}  // namespace framescope::webgpu
