#include "frame/replay/calibration.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/places.hpp"

namespace framescope::frame {
namespace {

/// Short, so that many runs fall between the machine's other work; the faster ones are used.
constexpr double kBenchmarkMs = 1;
constexpr int kRunsInBatch = 30;
constexpr auto kLongestCalibration = std::chrono::seconds(5);
/// Weights from a busy machine serve only until it may have calmed down.
constexpr auto kNoisyLifetime = std::chrono::minutes(10);
/// How far a benchmark's 30th percentile may lie above its 10th on a steady machine.
constexpr double kSteadySpread = 1.25;

/// The times of each benchmark.
class BenchmarkTimes {
 public:
  explicit BenchmarkTimes(std::unique_ptr<PreparedFrame> replay)
      : replay_(std::move(replay)), sorted_(replay_->spans().size()) {}

  void sample(int runs) {
    for (int run = 0; run < runs; ++run) {
      const TimeSample sample = replay_->run();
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
  std::unique_ptr<PreparedFrame> replay_;
  std::vector<std::vector<double>> sorted_;
};

Calibration measureWeights(const BenchmarkSuite& suite) {
  std::vector<uint32_t> groups(suite.benchmarks.size(), 8);
  auto times = std::make_unique<BenchmarkTimes>(suite.prepare(groups));
  // A few groups fill only part of a large GPU, so the size is reached in steps.
  for (int step = 0; step < 4; ++step) {
    times->sample(5);
    for (size_t i = 0; i < groups.size(); ++i) {
      const double growth = std::clamp(kBenchmarkMs / std::max(times->percentile(i, 0), 1e-6), 0.75, 16.0);
      groups[i] = static_cast<uint32_t>(std::clamp<double>(groups[i] * growth, 8, suite.mostGroups));
    }
    times = std::make_unique<BenchmarkTimes>(suite.prepare(groups));
  }
  const auto end = std::chrono::steady_clock::now() + kLongestCalibration;
  do {
    times->sample(kRunsInBatch);
  } while (!times->steady() && std::chrono::steady_clock::now() < end);

  std::vector<double> nanoseconds;
  for (size_t i = 0; i < groups.size(); ++i) {
    nanoseconds.push_back(times->percentile(i, 15) * 1e6 / groups[i] / suite.groupSize);
    if (nanoseconds.back() == 0) return {shader::typicalWeights()};
  }
  return {solveWeights(suite.benchmarks, nanoseconds),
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

Calibration calibrateWith(const BenchmarkSuite& suite, const browser::AdapterInfo& adapter,
                          std::string_view browserVersion, bool fresh, Progress& progress) {
  std::string key = fmt::format("{} {} {} {} {}", adapter.vendor, adapter.architecture, adapter.device,
                                adapter.description, browserVersion);
  for (const shader::Microbenchmark& benchmark : suite.benchmarks) key += benchmark.source;
  const std::filesystem::path folder = cacheFolder();
  const std::filesystem::path path =
      folder / fmt::format("calibration-{}.json", hashOf(asBytes(key)).hex().substr(0, 16));
  std::optional<Calibration> calibration = fresh || folder.empty() ? std::nullopt : readWeights(path);
  if (!calibration) {
    progress.stage("Calibrating");
    calibration = measureWeights(suite);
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

}  // namespace framescope::frame
