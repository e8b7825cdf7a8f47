#include "report/watch_comparison.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "report/figures.hpp"
#include "report/watch.hpp"

namespace framescope::report {
namespace {

/// The runs were not interleaved, so a smaller difference in time may well be the machine's.
constexpr double kRunToRunMargin = 1.1;
constexpr uint64_t kLargestRunBytes = uint64_t{256} << 20;

Json readWatchRun(const std::filesystem::path& path) {
  const auto refusal = [&](std::string_view why) {
    return inputError("{} is not a saved watch run: {}. Save one with `framescope watch PAGE --frames 200 -o RUN.json`",
                      pathText(path), why);
  };
  if (!isWatchRun(path)) throw refusal("it is not JSON, and a run can be compared only with another run");
  Json run = Json::parse(readTextFile(path, kLargestRunBytes), nullptr, false);
  if (run.is_discarded()) throw refusal("its JSON is damaged or cut off");
  const auto isApi = [&](const char* name) { return run["api"] == name; };
  if (!run.contains("api") || !(isApi("webgpu") || isApi("webgl2") || isApi("webgl"))) throw refusal("it names no API");
  if (!run["frames"].is_array() || !estimateOver(run["frames"], "cpuTimeMs")) throw refusal("it has no frames");
  return run;
}

Json describeRun(const std::filesystem::path& path, const Json& run) {
  Json side{{"file", pathText(path)}, {"api", run["api"]}, {"frames", run["frames"].size()}};
  const Json::json_pointer adapter("/adapter/name");
  if (run.contains(adapter) && run[adapter].is_string()) side["adapter"] = run[adapter];
  return side;
}

/// The interval is the widest that the two medians' own intervals allow.
Json ratioOfRuns(const WatchMetric& metric, const stats::Estimate& a, const stats::Estimate& b) {
  Json ratio = Json::object();
  if (a.median > 0) ratio["ratio"] = b.median / a.median;
  if (metric.runningTotal) return ratio;
  if (a.low > 0) ratio.update({{"low", b.low / a.high}, {"high", b.high / a.low}});
  const bool isTime = metric.unit == WatchMetric::Unit::Ms;
  const double margin = isTime ? kRunToRunMargin : 1;
  const bool enough = !isTime || std::min(a.count, b.count) >= stats::kLeastCount;
  ratio["significant"] = enough && (b.low > a.high * margin || a.low > b.high * margin);
  return ratio;
}

std::string runCell(const WatchMetric& metric, const Json& figures, const char* side) {
  return figures.contains(side) ? metric.text(figures[side]["median"]) : "-";
}

std::string runRatioText(const WatchMetric& metric, const Json& figures) {
  if (!figures.contains("ratio")) return "";
  std::string ratio = ratioText(figures["ratio"]) + "×";
  if (metric.unit != WatchMetric::Unit::Ms || !figures.contains("low")) return ratio;
  const std::string text = fmt::format("{} ({} to {})", ratio, ratioText(figures["low"]), ratioText(figures["high"]));
  if (figures["significant"] == false) return text + styled(", not significant", Style::Dim);
  return styled(text, figures["ratio"] < 1 ? Style::Green : Style::Red);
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

Json compareWatchRuns(const std::filesystem::path& a, const std::filesystem::path& b) {
  const Json runA = readWatchRun(a), runB = readWatchRun(b);
  const Json &framesA = runA["frames"], &framesB = runB["frames"];
  const bool timedAlike =
      estimateOver(framesA, "gpuTimeMs").has_value() == estimateOver(framesB, "gpuTimeMs").has_value();
  const bool sameFamily = (runA["api"] == "webgpu") == (runB["api"] == "webgpu");
  Json metrics = Json::object();
  for (const WatchMetric& metric : kWatchMetrics) {
    const auto ofA = estimateOver(framesA, metric), ofB = estimateOver(framesB, metric);
    Json figures{{"kind", metric.kind()}};
    if (ofA) figures["a"] = estimateJson(*ofA);
    if (ofB) figures["b"] = estimateJson(*ofB);
    const bool comparable =
        (metric.field != "frameTimeMs" || timedAlike) && (metric.field != "shaderCompileMs" || sameFamily);
    if (ofA && ofB && comparable) figures.update(ratioOfRuns(metric, *ofA, *ofB));
    if (ofA || ofB) metrics[std::string(metric.field)] = figures;
  }

  const Json sideA = describeRun(a, runA), sideB = describeRun(b, runB);
  Json notes = Json::array({"The runs were made at different times, so only a time difference of over 10% counts."});
  if (!timedAlike) notes.push_back("Only one run has GPU times, so the sums of CPU and GPU time cannot be compared.");
  if (!sameFamily)
    notes.push_back(
        "Shader compile time is what the page waited. WebGPU compiles in the background unless awaited, so it has no "
        "ratio.");
  if (sideA.value("adapter", "") != sideB.value("adapter", ""))
    notes.push_back("The runs were made on different adapters.");

  Json comparison{{"kind", "watch"}};
  const Json frameTime = metrics.value("frameTimeMs", Json::object());
  for (const char* field : {"ratio", "low", "high", "significant"}) {
    if (frameTime.contains(field)) comparison[field] = frameTime[field];
  }
  comparison.update({{"a", sideA}, {"b", sideB}, {"metrics", metrics}, {"notes", notes}});
  return comparison;
}

std::string watchComparisonText(const Json& comparison) {
  std::string text;
  for (const auto& [name, key] : {std::pair("A", "a"), std::pair("B", "b")}) {
    const Json& side = comparison[key];
    text += fmt::format("{}: {}, {}{}\n", name, printable(side.value("file", "")), counted(side["frames"], "frame"),
                        side.contains("adapter") ? " on " + printable(side.value("adapter", "")) : "");
  }
  const std::string heading = fmt::format("{:15} {:>14} {:>14}   B over A", "Median", "A: " + apiTitle(comparison["a"]),
                                          "B: " + apiTitle(comparison["b"]));
  text += "\n" + styled(heading, Style::Bold) + "\n";
  for (const WatchMetric& metric : kWatchMetrics) {
    const auto figures = comparison["metrics"].find(metric.field);
    if (figures == comparison["metrics"].end()) continue;
    text += fmt::format("{:15} {:>14} {:>14}   {}\n", metric.title, runCell(metric, *figures, "a"),
                        runCell(metric, *figures, "b"), runRatioText(metric, *figures));
  }
  text += "\n";
  for (const Json& line : comparison["notes"]) text += line.get<std::string>() + "\n";
  return text;
}

}  // namespace framescope::report
