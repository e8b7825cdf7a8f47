#include "timeline/recording.hpp"

#include <algorithm>

#include "base/json.hpp"

#define FRAMESCOPE_WRITE(name) json[#name] = value.name;
#define FRAMESCOPE_READ(name) \
  if (const auto found = json.find(#name); found != json.end()) found->get_to(value.name);
// Members that a later release adds are missing from older files.
#define FRAMESCOPE_SAVED(Type, ...)                                          \
  static void to_json(Json& json, const Type& value) {                       \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAMESCOPE_WRITE, __VA_ARGS__)) \
  }                                                                          \
  static void from_json(const Json& json, Type& value) {                     \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAMESCOPE_READ, __VA_ARGS__))  \
  }

namespace framescope::capture {
FRAMESCOPE_SAVED(StackFrame, function, url, line, column, source)
}

namespace framescope::timeline {

static void to_json(Json& json, const Row& row) {
  json = {row.endMs,      row.presented ? 1 : 0,
          row.signature,  row.ticks,
          row.tickMs,     row.expected ? 1 : 0,
          row.callbackMs, row.submits,
          row.uploads,    row.uploadBytes,
          row.blockedMs,  row.trips,
          row.tripMs,     row.made,
          row.compiles,   row.drawingMs};
}

static void from_json(const Json& json, Row& row) { row = readRow(json); }

FRAMESCOPE_SAVED(Site, call, label, stack, calls, ms, bytes)
FRAMESCOPE_SAVED(Mark, atMs, site, bytes, ms)
FRAMESCOPE_SAVED(Survivors, site, before, now, bytes, quarters)
FRAMESCOPE_SAVED(PageError, kind, message, atMs, count, site)
FRAMESCOPE_SAVED(DrawGroup, name, pipeline, draws, vertices, site, gpuMs, pixels)
FRAMESCOPE_SAVED(UploadTally, site, calls, bytes, unchanged)
FRAMESCOPE_SAVED(PassTally, row, hash, draws)
FRAMESCOPE_SAVED(Census, rows, groups, uploads, passes, submitSite)
FRAMESCOPE_SAVED(CallNode, parent, place)
FRAMESCOPE_SAVED(Thread, name, leads, nodes, samples, atMs)
FRAMESCOPE_SAVED(Span, startMs, ms)
FRAMESCOPE_SAVED(Recording, url, api, adapter, softwareAdapter, fromMs, toMs, rows, gpu, sites, marks, survivors,
                 errors, census, threads, compiles, calls, callsTraced, unknown)

const Site* Recording::findSite(SiteId id) const {
  return id >= 0 && static_cast<size_t>(id) < sites.size() ? &sites[id] : nullptr;
}

Row readRow(const Json& numbers) {
  size_t index = 0;
  const auto next = [&] { return std::clamp(numbers.at(index++).get<double>(), 0.0, 1e15); };
  return {next(), next() > 0, static_cast<uint32_t>(std::min(next(), 4e9)),
          next(), next(),     next() > 0,
          next(), next(),     next(),
          next(), next(),     next(),
          next(), next(),     next(),
          next()};
}

void readInto(const Json& json, Recording& recording) { from_json(json, recording); }

std::string savedText(const Recording& recording) { return toText(recording); }

std::optional<Recording> readSaved(std::string_view text) {
  Recording recording;
  try {
    readInto(Json::parse(text), recording);
  } catch (const Json::exception&) {
    return std::nullopt;
  }
  const auto isWhole = [](const Thread& thread) {
    for (size_t index = 0; index < thread.nodes.size(); ++index) {
      if (thread.nodes[index].parent >= static_cast<int>(index)) return false;
    }
    return thread.samples.size() == thread.atMs.size() && std::ranges::is_sorted(thread.atMs) &&
           std::ranges::all_of(thread.samples, [&](uint32_t node) { return node < thread.nodes.size(); });
  };
  if (!std::ranges::all_of(recording.threads, isWhole) || !std::ranges::is_sorted(recording.rows, {}, &Row::endMs))
    return std::nullopt;
  return recording;
}

}  // namespace framescope::timeline
