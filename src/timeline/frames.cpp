#include "timeline/frames.hpp"

#include <algorithm>
#include <cmath>

#include "timeline/samples.hpp"
#include "timeline/unit.hpp"

namespace framescope::timeline {
namespace {

void addRow(Row& sum, const Row& row) {
  for (const auto member : {&Row::ticks, &Row::callbackMs, &Row::submits, &Row::uploads, &Row::uploadBytes,
                            &Row::blockedMs, &Row::trips, &Row::tripMs, &Row::made, &Row::compiles, &Row::drawingMs})
    sum.*member += row.*member;
  sum.tickMs = row.tickMs;
}

/// The live probe ends its frames a moment apart from ours, so each time goes to the nearest row.
std::vector<std::optional<double>> gpuTimesOfRows(const Recording& recording) {
  const std::vector<Row>& rows = recording.rows;
  std::vector<std::optional<double>> times(rows.size());
  if (rows.empty()) return times;
  for (const auto& [endMs, ms] : recording.gpu) {
    size_t index =
        std::min<size_t>(std::ranges::lower_bound(rows, endMs, {}, &Row::endMs) - rows.begin(), rows.size() - 1);
    if (index > 0 && endMs - rows[index - 1].endMs < std::abs(rows[index].endMs - endMs)) --index;
    // Rows can end within one step of the clock.
    while (times[index] && index + 1 < rows.size() && rows[index + 1].endMs == rows[index].endMs) ++index;
    times[index] = times[index].value_or(0) + ms;
  }
  return times;
}

void addThreadTimes(const Thread* thread, std::vector<Frame>& frames) {
  const std::vector<Activity> activities = thread ? activitiesOf(*thread) : std::vector<Activity>();
  for (Frame& frame : frames) {
    ThreadTime& time = frame.time;
    if (!thread || thread->atMs.empty() || frame.span.startMs < thread->atMs.front() ||
        frame.endMs() > thread->atMs.back()) {
      time.scriptMs = std::max(0.0, frame.did.callbackMs - frame.did.blockedMs);
      continue;
    }
    double blockedMs = 0;
    eachSample(*thread, frame.span, [&](uint32_t node, double ms) {
      switch (activities[node]) {
        case Activity::Idle:
          return;
        case Activity::Blocked:
          blockedMs += ms;
          break;
        case Activity::Garbage:
          time.garbageMs += ms;
          return;
        case Activity::Browser:
          time.browserMs += ms;
          return;
        case Activity::Own:
          time.ownMs += ms;
          return;
        case Activity::Upload:
          time.uploadMs += ms;
          break;
        case Activity::Api:
          time.apiMs += ms;
          break;
        case Activity::Script:
          break;
      }
      time.scriptMs += ms;
    });
    // The probe's own timing of blocking calls counts, since the profile cannot tell WebGL's finish from WebGPU's.
    time.scriptMs = std::max(0.0, time.scriptMs - std::max(blockedMs, frame.did.blockedMs));
    time.apiMs = std::min(time.apiMs, time.scriptMs);
    if (frame.busyMs() + time.ownMs > 0.9 * frame.ms) frame.ms -= time.ownMs;
  }
}

}  // namespace

const Thread* leadingThread(const Recording& recording) {
  const auto found = std::ranges::find_if(recording.threads, &Thread::leads);
  return found == recording.threads.end() ? nullptr : &*found;
}

std::vector<uint32_t> signaturesOf(std::span<const Row> rows) {
  std::vector<uint32_t> signatures(rows.size());
  std::ranges::transform(rows, signatures.begin(), &Row::signature);
  return signatures;
}

Frames framesOf(const Recording& recording) {
  const std::vector<Row>& rows = recording.rows;
  const auto watched = [&](const Row& row) { return row.endMs >= recording.fromMs; };
  const bool stopped = std::ranges::count_if(rows, watched) < 3;
  Frames frames{.presented = std::ranges::count_if(rows, [&](const Row& row) {
                               return row.presented && (stopped || watched(row));
                             }) >= (stopped ? 1 : 3)};
  Unit unit;
  if (!frames.presented) {
    unit = findUnit(signaturesOf(rows));
    frames.alike = unit.repeats;
    frames.rowsInEach = unit.submits;
  }
  const std::vector<std::optional<double>> gpuTimes = gpuTimesOfRows(recording);
  std::optional<double> lastEnd;
  Frame frame{.gpuMs = 0};
  size_t firstRow = 0;
  for (size_t index = 0; index < rows.size(); ++index) {
    const Row& row = rows[index];
    addRow(frame.did, row);
    frame.gpuMs = frame.gpuMs && gpuTimes[index] ? std::optional(*frame.gpuMs + *gpuTimes[index]) : std::nullopt;
    if (frames.presented ? !row.presented : (index + 1) % unit.submits != unit.start) continue;
    frame.span = {lastEnd.value_or(0), row.endMs - lastEnd.value_or(0)};
    frame.ms = frame.span.ms;
    frame.waiting = rows[firstRow].expected && frame.did.ticks <= 1;
    if (lastEnd) frames.all.push_back(frame);
    frame = {.number = frame.number + 1, .gpuMs = 0};
    lastEnd = row.endMs;
    firstRow = index + 1;
  }
  addThreadTimes(leadingThread(recording), frames.all);
  return frames;
}

}  // namespace framescope::timeline
