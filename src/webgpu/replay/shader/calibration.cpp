#include "frame/replay/calibration.hpp"

#include <algorithm>
#include <chrono>
#include <random>

#include "frame/resources.hpp"
#include "shader/wgsl/profile/microbenchmarks.hpp"
#include "webgpu/model/ids.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/timed_replay.hpp"
#include "webgpu/rewrite/copy_resource.hpp"

namespace framescope::webgpu {
namespace {

constexpr uint32_t kMostBenchmarkGroups = 65535;

/// A stream that dispatches each benchmark once, as the event with its number from 1.
class BenchmarkStream {
 public:
  explicit BenchmarkStream(const std::vector<wgsl::Microbenchmark>& benchmarks) : ids_(setup_) {
    const ObjectId groupLayout = bindResources();
    const ObjectId layout = make(gpu::PipelineLayout::New{.bindGroupLayouts = {groupLayout}});
    for (const wgsl::Microbenchmark& benchmark : benchmarks) {
      const ObjectId module = make(gpu::ShaderModule::New{.code = benchmark.source});
      pipelines_.push_back(make(gpu::ComputePipeline::New{.layout = layout, .compute = {.module = module}}));
    }
  }

  CallStream dispatching(const std::vector<uint32_t>& groups) const {
    CallStream stream = setup_;
    IdSource ids(stream);
    const ObjectId encoder = ids.make(stream.frame, Op::createCommandEncoder);
    for (uint32_t i = 0; i < pipelines_.size(); ++i) {
      const ObjectId pass = ids.make(stream.frame, Op::beginComputePass, encoder, {Dict{}});
      stream.frame.back().event = i + 1;
      stream.frame.push_back({Op::setPipeline, pass, {pipelines_[i]}});
      stream.frame.push_back({Op::setBindGroup, pass, {0, group_}});
      stream.frame.push_back({Op::dispatchWorkgroups, pass, {groups[i]}});
      stream.frame.push_back({Op::end, pass});
    }
    finishAndSubmit(stream.frame, ids, encoder);
    return stream;
  }

 private:
  ObjectId make(const auto& descriptor) { return ids_.make(setup_.setup, descriptor); }

  ObjectId makeView(gpu::TextureFormat format, uint32_t levels = 1, uint32_t usage = texture_usage::kTextureBinding) {
    const Extent size{wgsl::kBenchmarkTextureSize, wgsl::kBenchmarkTextureSize};
    const ObjectId texture =
        make(gpu::Texture::New{.size = size, .mipLevelCount = levels, .format = format, .usage = usage});
    // Noise, since a GPU may not read a cleared texture's memory at all.
    Bytes texels(size_t{4} * size.width * size.height);
    std::ranges::generate(texels,
                          [random = std::minstd_rand()]() mutable { return static_cast<uint8_t>(random() >> 8); });
    setup_.frame.push_back({Op::writeTexture,
                            ObjectId::None,
                            {gpu::TexelCopyTextureInfo::New{texture}, Blob(std::move(texels)),
                             gpu::TexelCopyBufferLayout::New{.bytesPerRow = 4 * size.width}, size.toValue()}});
    return ids_.make(setup_.setup, Op::createView, texture, {});
  }

  ObjectId bindResources() {
    std::vector<gpu::BindGroupLayoutEntry::New> layouts;
    std::vector<gpu::BindGroupEntry::New> entries;
    const auto bind = [&](gpu::BindGroupLayoutEntry::New layout, const Value& resource) {
      layout.binding = entries.size();
      layout.visibility = shader_stage::kCompute;
      layouts.push_back(layout);
      entries.push_back({entries.size(), resource});
    };
    const gpu::BufferBindingType types[] = {"uniform", "read-only-storage", "storage", "storage"};
    for (const auto type : types) {
      const ObjectId buffer = make(gpu::Buffer::New{.size = type == "uniform" ? 256 : wgsl::kBenchmarkBufferBytes,
                                                    .usage = buffer_usage::kUniform | buffer_usage::kStorage});
      bind({.buffer = {.type = type}}, gpu::BufferBinding::New{buffer});
    }
    const auto linearSampler = [&](gpu::Sampler::New sampler) {
      sampler.magFilter = sampler.minFilter = "linear";
      return make(sampler);
    };
    const gpu::BindGroupLayoutEntry::New colours{.texture = {.sampleType = "float"}}, filter{.sampler = {"filtering"}};
    bind(colours, makeView("rgba8unorm", 2));
    bind(filter, linearSampler({}));
    bind({.storageTexture = {.format = "rgba8unorm"}}, makeView("rgba8unorm", 1, texture_usage::kStorageBinding));
    bind(filter, make(gpu::Sampler::New{.magFilter = "nearest"}));
    bind(filter, linearSampler({.mipmapFilter = "linear"}));
    bind({.sampler = {"comparison"}}, linearSampler({.compare = "less"}));
    bind(colours, makeView("rgba8unorm-srgb"));
    bind({.texture = {.sampleType = "depth"}}, makeView("depth16unorm"));
    const ObjectId layout = make(gpu::BindGroupLayout::New{.entries = layouts});
    group_ = make(gpu::BindGroup::New{.layout = layout, .entries = entries});
    return layout;
  }

  CallStream setup_;
  IdSource ids_;
  std::vector<ObjectId> pipelines_;
  ObjectId group_{};
};

}  // namespace

Calibration Backend::calibrate(bool fresh, Progress& progress) {
  const browser::AdapterInfo& adapter = session_.adapter();
  if (!finestStamping()) return {wgsl::typicalWeights()};
  const std::vector<wgsl::Microbenchmark> benchmarks = wgsl::microbenchmarks(adapter.hasFeature("subgroups"));
  const BenchmarkStream stream(benchmarks);
  const auto prepare = [&](const std::vector<uint32_t>& groups) {
    return std::make_unique<TimedReplay>(session_, stream.dispatching(groups), Stamping::Passes);
  };
  return calibrateWith({benchmarks, prepare, wgsl::kBenchmarkWorkgroupSize, kMostBenchmarkGroups}, adapter,
                       browserVersion_, fresh, progress);
}

}  // namespace framescope::webgpu
