#include "measure/watch_comparison.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "capture/conditions.hpp"
#include "measure/watch_summary.hpp"

namespace framescope::measure {
namespace {

/// The runs were not interleaved, so a smaller difference in time may well be the machine's.
constexpr double kRunToRunMargin = 1.1;
constexpr uint64_t kLargestRunBytes = uint64_t{256} << 20;

struct ReadRun {
  results::SavedRun about;
  std::vector<results::Raw> frames;
  capture::Conditions conditions;
};

ReadRun readWatchRun(const std::filesystem::path& path) {
  const auto refusal = [&](std::string_view why) {
    return inputError("{} is not a saved watch run: {}. Save one with `framescope watch PAGE --frames 200 -o RUN.json`",
                      pathText(path), why);
  };
  if (!isWatchRun(path)) throw refusal("it is not JSON, and a run can be compared only with another run");
  Json run = Json::parse(readTextFile(path, kLargestRunBytes), nullptr, false);
  if (run.is_discarded()) throw refusal("its JSON is damaged or cut off");
  const auto isApi = [&](const char* name) { return run["api"] == name; };
  if (!run.contains("api") || !(isApi("webgpu") || isApi("webgl2") || isApi("webgl"))) throw refusal("it names no API");
  ReadRun read{{pathText(path), run["api"], run["frames"].size()}};
  for (Json& frame : run["frames"]) read.frames.push_back(results::raw(std::move(frame)));
  if (!run["frames"].is_array() || !estimateOver(read.frames, "cpuTimeMs")) throw refusal("it has no frames");
  const Json::json_pointer adapter("/adapter/name");
  if (run.contains(adapter) && run[adapter].is_string()) read.about.adapter = run[adapter];
  try {
    read.conditions = capture::readConditions(run.value("conditions", Json::object()));
  } catch (const Json::exception&) {
    throw refusal("its conditions cannot be read");
  }
  return read;
}

/// The interval is the widest that the two medians' own intervals allow.
results::RunRatio ratioOfRuns(const WatchMetric& metric, const stats::Estimate& a, const stats::Estimate& b) {
  results::RunRatio ratio;
  if (a.median > 0) ratio.ratio = b.median / a.median;
  if (metric.runningTotal) return ratio;
  if (a.low > 0) ratio = {ratio.ratio, b.low / a.high, b.high / a.low};
  const bool isTime = metric.unit == WatchMetric::Unit::Ms;
  const double margin = isTime ? kRunToRunMargin : 1;
  const bool enough = !isTime || std::min(a.count, b.count) >= stats::kLeastCount;
  ratio.significant = enough && (b.low > a.high * margin || a.low > b.high * margin);
  return ratio;
}

}  // namespace

bool isWatchRun(const std::filesystem::path& path) {
  const InputFile file(path);
  const Bytes start = file.read(0, std::min<uint64_t>(file.size(), 64));
  // Byte order marks, UTF-16's zeros and white space may come first.
  constexpr std::string_view kLeading("\xEF\xBB\xBF\xFE\xFF \t\r\n\0", 10);
  const auto first = std::ranges::find_if(
      start, [&](auto byte) { return kLeading.find(static_cast<char>(byte)) == std::string_view::npos; });
  return first != start.end() && static_cast<char>(*first) == '{';
}

results::WatchComparison compareWatchRuns(const std::filesystem::path& pathA, const std::filesystem::path& pathB) {
  const ReadRun a = readWatchRun(pathA), b = readWatchRun(pathB);
  const bool timedAlike =
      estimateOver(a.frames, "gpuTimeMs").has_value() == estimateOver(b.frames, "gpuTimeMs").has_value();
  const bool sameFamily = (a.about.api == "webgpu") == (b.about.api == "webgpu");
  results::WatchComparison comparison{.kind = "watch", .a = a.about, .b = b.about};
  for (const WatchMetric& metric : kWatchMetrics) {
    const auto ofA = estimateOver(a.frames, metric), ofB = estimateOver(b.frames, metric);
    if (!ofA && !ofB) continue;
    results::ComparedMetric& figures = comparison.metrics[metric.field] = {.kind = metric.basis()};
    if (ofA) figures.a = results::estimateOf(*ofA);
    if (ofB) figures.b = results::estimateOf(*ofB);
    const bool comparable =
        (metric.field != "frameTimeMs" || timedAlike) && (metric.field != "shaderCompileMs" || sameFamily);
    if (ofA && ofB && comparable) figures.runRatio = ratioOfRuns(metric, *ofA, *ofB);
    if (metric.field == "frameTimeMs") comparison.runRatio = figures.runRatio;
  }
  std::vector<std::string>& notes = comparison.notes;
  notes.emplace_back("The runs were made at different times, so only a time difference of over 10% counts.");
  if (!timedAlike)
    notes.emplace_back("Only one run has GPU times, so the sums of CPU and GPU time cannot be compared.");
  if (!sameFamily)
    notes.emplace_back(
        "Shader compile time is what the page waited. WebGPU compiles in the background unless awaited, so it has no "
        "ratio.");
  if (a.about.adapter != b.about.adapter) notes.emplace_back("The runs were made on different adapters.");
  if (const std::string text = differenceText(a.conditions, b.conditions); !text.empty()) {
    notes.push_back(printable(text));
    warn(text);
  }
  return comparison;
}

}  // namespace framescope::measure
