#include "timeline/recording.hpp"

#include <algorithm>

#include "capture/saved_forms.hpp"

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
FRAMESCOPE_SAVED(DrawGroup, name, pipeline, draws, vertices, site, gpuMs, pixels, subject)
FRAMESCOPE_SAVED(SubjectTally, subject, site, draws, gpuMs)
FRAMESCOPE_SAVED(UploadTally, site, calls, bytes, unchanged)
FRAMESCOPE_SAVED(PassTally, row, hash, draws)
FRAMESCOPE_SAVED(Census, rows, groups, uploads, passes, submitSite, triangles, subjects)
FRAMESCOPE_SAVED(CallNode, parent, place)
FRAMESCOPE_SAVED(Thread, name, leads, nodes, samples, atMs)
FRAMESCOPE_SAVED(Span, startMs, ms)
FRAMESCOPE_SAVED(Recording, url, api, adapter, softwareAdapter, fromMs, toMs, rows, gpu, sites, marks, survivors,
                 errors, census, threads, compiles, calls, callsTraced, unknown, engine)

const Site* Recording::findSite(SiteId id) const {
  return id >= 0 && static_cast<size_t>(id) < sites.size() ? &sites[id] : nullptr;
}

const SubjectTally* Recording::subjectOf(const DrawGroup& group) const {
  const bool known = group.subject >= 0 && static_cast<size_t>(group.subject) < census.subjects.size();
  return known ? &census.subjects[group.subject] : nullptr;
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
