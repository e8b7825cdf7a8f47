#include <algorithm>
#include <chrono>
#include <random>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/places.hpp"
#include "frame/resources.hpp"
#include "shader/wgsl/profile/microbenchmarks.hpp"
#include "webgpu/model/ids.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/timed_replay.hpp"
#include "webgpu/rewrite/copy_resource.hpp"

namespace framescope::webgpu {
namespace {

/// Short, so that many runs fall between the machine's other work; the faster ones are used.
constexpr double kBenchmarkMs = 1;
constexpr int kRunsInBatch = 30;
constexpr auto kLongestCalibration = std::chrono::seconds(5);
/// Weights from a busy machine serve only until it may have calmed down.
constexpr auto kNoisyLifetime = std::chrono::minutes(10);
/// How far a benchmark's 30th percentile may lie above its 10th on a steady machine.
constexpr double kSteadySpread = 1.25;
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

/// The times of each benchmark.
class BenchmarkTimes {
 public:
  BenchmarkTimes(Session& session, CallStream stream)
      : replay_(session, std::move(stream), Stamping::Passes), sorted_(replay_.spans().size()) {}

  void sample(int runs) {
    for (int run = 0; run < runs; ++run) {
      const TimeSample sample = replay_.run();
      for (size_t i = 0; i < sorted_.size(); ++i) {
        if (const auto& interval = sample.intervals[i]) sorted_[i].push_back(interval->ms);
      }
    }
    for (std::vector<double>& times : sorted_) std::ranges::sort(times);
  }

  /// 0 where the clock showed nothing.
  double percentile(size_t benchmark, size_t percent) const {
    const std::vector<double>& times = sorted_[benchmark];
    return times.empty() ? 0 : times[times.size() * percent / 100];
  }

  bool steady() const {
    size_t unsteady = 0;
    for (size_t i = 0; i < sorted_.size(); ++i)
      unsteady += percentile(i, 30) > kSteadySpread * percentile(i, 10) ? 1 : 0;
    return unsteady * 8 <= sorted_.size();
  }

 private:
  TimedReplay replay_;
  std::vector<std::vector<double>> sorted_;
};

Calibration measureWeights(Session& session, const std::vector<wgsl::Microbenchmark>& benchmarks) {
  const BenchmarkStream stream(benchmarks);
  std::vector<uint32_t> groups(benchmarks.size(), 8);
  auto times = std::make_unique<BenchmarkTimes>(session, stream.dispatching(groups));
  // A few workgroups fill only part of a large GPU, so the size is reached in steps.
  for (int step = 0; step < 4; ++step) {
    times->sample(5);
    for (size_t i = 0; i < groups.size(); ++i) {
      const double growth = std::clamp(kBenchmarkMs / std::max(times->percentile(i, 0), 1e-6), 0.75, 16.0);
      groups[i] = static_cast<uint32_t>(std::clamp<double>(groups[i] * growth, 8, kMostBenchmarkGroups));
    }
    times = std::make_unique<BenchmarkTimes>(session, stream.dispatching(groups));
  }
  const auto end = std::chrono::steady_clock::now() + kLongestCalibration;
  do {
    times->sample(kRunsInBatch);
  } while (!times->steady() && std::chrono::steady_clock::now() < end);
  std::vector<double> nanoseconds;
  for (size_t i = 0; i < groups.size(); ++i) {
    nanoseconds.push_back(times->percentile(i, 15) * 1e6 / groups[i] / wgsl::kBenchmarkWorkgroupSize);
    if (nanoseconds.back() == 0) return {wgsl::typicalWeights()};
  }
  return {solveWeights(benchmarks, nanoseconds),
          times->steady() ? Calibration::Origin::Measured : Calibration::Origin::Noisy};
}

std::optional<Calibration> readWeights(const std::filesystem::path& path) {
  try {
    const Json json = Json::parse(readTextFile(path, 1 << 16));
    const bool noisy = json.at("noisy").get<bool>();
    if (noisy && std::filesystem::file_time_type::clock::now() - last_write_time(path) > kNoisyLifetime)
      return std::nullopt;
    Calibration cached{.origin = noisy ? Calibration::Origin::Noisy : Calibration::Origin::Cached};
    for (size_t i = 0; i < shader::kOperationCount; ++i) {
      const std::string name(operationName(static_cast<shader::Operation>(i)));
      cached.weights.values[i] = json.at("nanoseconds").at(name).get<double>();
      if (cached.weights.values[i] < 0) return std::nullopt;
    }
    return cached;
  } catch (const std::exception&) {
    // Missing or damaged: measured again.
    return std::nullopt;
  }
}

void writeWeights(const std::filesystem::path& path, const browser::AdapterInfo& adapter,
                  const Calibration& calibration) {
  Json json{{"adapter", adapter.name()}, {"noisy", calibration.origin == Calibration::Origin::Noisy}};
  for (size_t i = 0; i < shader::kOperationCount; ++i) {
    json["nanoseconds"][std::string(operationName(static_cast<shader::Operation>(i)))] = calibration.weights.values[i];
  }
  try {
    std::filesystem::create_directories(path.parent_path());
    writeFile(path, asBytes(toText(json, 2)));
  } catch (const std::exception& error) {
    warn(fmt::format("the calibration could not be kept, so it will be repeated: {}. FRAMESCOPE_CACHE names its folder",
                     error.what()));
  }
}

}  // namespace

Calibration Backend::calibrate(bool fresh, Progress& progress) {
  const browser::AdapterInfo& adapter = session_.adapter();
  if (!finestStamping()) return {wgsl::typicalWeights()};
  const std::vector<wgsl::Microbenchmark> benchmarks = wgsl::microbenchmarks(adapter.hasFeature("subgroups"));
  std::string key = fmt::format("{} {} {} {} {}", adapter.vendor, adapter.architecture, adapter.device,
                                adapter.description, browserVersion_);
  for (const wgsl::Microbenchmark& benchmark : benchmarks) key += benchmark.source;
  const std::filesystem::path folder = cacheFolder();
  const std::filesystem::path path =
      folder / fmt::format("calibration-{}.json", hashOf(asBytes(key)).hex().substr(0, 16));
  std::optional<Calibration> calibration = fresh || folder.empty() ? std::nullopt : readWeights(path);
  if (!calibration) {
    progress.stage("Calibrating");
    calibration = measureWeights(session_, benchmarks);
    if (calibration->origin != Calibration::Origin::Typical && !folder.empty())
      writeWeights(path, adapter, *calibration);
  }
  if (calibration->origin == Calibration::Origin::Noisy) {
    warn(
        "the machine was busy during calibration, so modelled costs are rougher than usual. `shader --recalibrate` "
        "tries again");
  }
  return *calibration;
}

}  // namespace framescope::webgpu
