#include "webgpu/rewrite/count_shader.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "frame/region.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/rewrite/fragment_stage.hpp"
#include "webgpu/rewrite/vertices_in_compute.hpp"

namespace framescope::webgpu {
namespace {

constexpr uint32_t kRowsPerSum = 32;
constexpr uint64_t kMostTargetBytes = uint64_t{256} << 20;

/// Adds up one target of blended counts, into the same 64-bit slots that atomics fill. The last word is a flag.
constexpr std::string_view kSumShader = R"(
@group(0) @binding(0) var counts: {0}<f32>;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>>;
@group(0) @binding(2) var<uniform> first: vec4u;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {{
  let size = textureDimensions(counts);
  var sums = vec4u();
  for (var y = id.y * {1}; id.x < size.x && y < min(id.y * {1} + {1}, size.y); y++) {{
    for (var index = 0u; index < {2}; index++) {{
      let count = textureLoad(counts, vec2u(id.x, y), index);
      if any(count >= vec4f(0x1p24)) {{ atomicStore(&totals[arrayLength(&totals) - 1], 1); }}
      sums += vec4u(count);
    }}
  }}
  for (var channel = 0u; channel < {3}; channel++) {{
    let word = (first.x + channel) * 2;
    let sum = sums[channel];
    if sum != 0 && atomicAdd(&totals[word], sum) + sum < sum {{ atomicAdd(&totals[word + 1], 1); }}
  }}
}})";

uint32_t groupsFor(uint64_t count, uint32_t groupSize) {
  return static_cast<uint32_t>((count + groupSize - 1) / groupSize);
}

class CountingRewriter {
 public:
  CountingRewriter(Rerun& rerun, Shaders& shaders, const CountingRequest& request)
      : rerun_(rerun), shaders_(shaders), request_(request), model_(request.model) {
    options_ = {
        .binding = request.bindings[0], .waves = request.support.subgroups, .vertexBinding = request.bindings[1]};
    shaders_.extraStage = request.entry.stage;
  }

  CountingStream run() {
    if (request_.entry.stage == Stage::Fragment) chooseCoverage();
    if (request_.entry.stage == Stage::Vertex) {
      countVertices();
    } else if (result_.coverage == Coverage::PassingFragments || result_.coverage == Coverage::PassingSamples) {
      countByBlending();
    } else {
      instrument();
      shaders_.extras.push_back({options_.binding, "storage", totals_});
      rerun_.run(rerun_.program(shaders_), {.resolves = true});
    }
    rerun_.read(totals_, bufferRegion(0, totalsBytes_));
    result_.runs = std::max(1U, rerun_.runs());
    result_.stream = rerun_.take();
    return std::move(result_);
  }

 private:
  void chooseCoverage() {
    const gpu::Pipeline pipeline = rerun_.pipeline();
    if (!canRejectFragments(pipeline.depthStencil())) return;
    const bool writes = writesDepthOrStencil(pipeline);
    result_.obstacle = earlyTestObstacle(request_.entry, writes);
    if (result_.obstacle.empty() && writes && pipeline.multisample().alphaToCoverageEnabled()) {
      result_.obstacle = "decides coverage by its alpha while depth or stencil is written";
    }
    result_.coverage = !result_.obstacle.empty()            ? Coverage::NoEarlyTest
                       : !request_.support.floatBlending    ? Coverage::NoFloatBlending
                       : pipeline.multisample().count() > 1 ? Coverage::PassingSamples
                                                            : Coverage::PassingFragments;
  }

  void instrument() {
    result_.shader = addCounting(request_.module, request_.entry, options_);
    StageCode& code = shaders_[request_.entry.stage];
    code.source = result_.shader.source;
    code.entryPoint = result_.shader.entryPoint;
    const uint32_t padding = options_.blended ? options_.blended->slotsPerDraw() : 0;
    totalsBytes_ = (result_.shader.slotCount() + padding + 1) * uint64_t{8};
    totals_ = rerun_.makeBuffer(totalsBytes_, "storage");
  }

  Extent attachmentSize() const {
    const gpu::RenderPass pass(model_.call(model_.event(request_.event.pass)));
    const View view = model_.view(pass.depthStencilAttachment().view());
    const Extent size = model_.texture(view.texture).mipSize(view.baseMipLevel);
    return {size.width, size.height, 1};
  }

  /// Draws once for each window of slots that the targets can hold, and adds the targets up after each.
  void countByBlending() {
    const Extent size = attachmentSize();
    const bool multisampled = result_.coverage == Coverage::PassingSamples;
    const uint32_t channels = multisampled ? 1 : 4;
    const uint32_t slots = addCounting(request_.module, request_.entry, options_).slotCount();
    const uint64_t affordable = std::max<uint64_t>(1, kMostTargetBytes / 16 / size.width / size.height);
    const auto count = static_cast<uint32_t>(
        std::min<uint64_t>({request_.support.floatTargets, affordable, groupsFor(slots, channels)}));
    options_.blended = {.targets = count, .multisampled = multisampled};
    instrument();

    const auto format = multisampled ? gpu::TextureFormat("r32float") : "rgba32float";
    gpu::Pipeline::Copy pipeline = rerun_.pipeline();
    pipeline.editFragment().setTargets(std::vector(count, addingTarget(format)));
    pipeline.editMultisample().setAlphaToCoverageEnabled(false);
    std::vector<gpu::RenderPassColorAttachment::New> attachments;
    for (uint32_t target = 0; target < count; ++target) {
      const uint32_t usage = texture_usage::kRenderAttachment | texture_usage::kTextureBinding;
      const ObjectId texture = rerun_.make(
          gpu::Texture::New{.size = size, .sampleCount = multisampled ? 4 : 1, .format = format, .usage = usage});
      attachments.push_back({.view = rerun_.makeView(texture), .loadOp = "clear", .storeOp = "store"});
    }

    const std::string sumShader = fmt::format(kSumShader, multisampled ? "texture_multisampled_2d" : "texture_2d",
                                              kRowsPerSum, 4 / channels, channels);
    std::optional<Rerun::Program> draw, sum;
    shaders_.extras.push_back({options_.binding, "uniform"});
    for (uint32_t slot = 0; slot < slots;) {
      shaders_.extras.back().buffer = rerun_.makeUniform(slot);
      draw = draw ? rerun_.rebound(*draw, shaders_) : rerun_.program(shaders_, pipeline);
      rerun_.run(*draw, {.colorAttachments = attachments});
      for (uint32_t target = 0; target < count && slot < slots; ++target, slot += channels) {
        const Array resources{attachments[target].view, gpu::BufferBinding::New{totals_},
                              gpu::BufferBinding::New{rerun_.makeUniform(slot)}};
        sum = sum ? rerun_.rebound(*sum, resources) : rerun_.helper(sumShader, resources);
        rerun_.dispatch(*sum, groupsFor(size.width, 64), groupsFor(size.height, kRowsPerSum));
      }
    }
  }

  void countVertices() {
    result_.coverage = Coverage::EveryIndex;
    const VerticesInCompute draw(model_, request_.event, request_.drawArguments);
    options_.vertices = draw.fetch();
    if (draw.vertices() > INT32_MAX)
      throw inputError("the draw has {} vertices, and the limit for counting is 2^31", draw.vertices());
    instrument();
    shaders_.extras.push_back({options_.binding, "storage", totals_});
    draw.dispatch(rerun_, shaders_, request_.entry, options_.vertexBinding, draw.vertices());
  }

  Rerun& rerun_;
  Shaders& shaders_;
  const CountingRequest& request_;
  const Model& model_;
  wgsl::CountingOptions options_;
  CountingStream result_;
  ObjectId totals_{};
  uint64_t totalsBytes_ = 0;
};

}  // namespace

CountingStream countShader(Rerun rerun, Shaders shaders, const CountingRequest& request) {
  return CountingRewriter(rerun, shaders, request).run();
}

Counts decodeCounts(const CountingStream& counting, ByteView read) {
  std::vector<uint64_t> words(read.size() / 8);
  if (words.size() <= counting.shader.slotCount()) throw browserError("the counts did not come back whole");
  std::memcpy(words.data(), read.data(), words.size() * 8);
  Counts counts{.slots = {words.begin(), words.begin() + counting.shader.slotCount()}, .rounded = words.back() != 0};
  const uint32_t scale = wgsl::BlendedOutput{.multisampled = counting.coverage == Coverage::PassingSamples}.scale();
  for (uint64_t& slot : counts.slots) slot = (slot + scale / 2) / scale;
  return counts;
}

}  // namespace framescope::webgpu
