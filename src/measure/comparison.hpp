#pragma once

#include "frame/match_events.hpp"
#include "measure/paired_replay.hpp"
#include "measure/picture_change.hpp"
#include "measure/workload.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::measure {

struct ComparedTime {
  /// A is the baseline. For an event that only one capture has, both sides are its own times.
  stats::Pairs pairs;
  /// Absent for such an event, and where the clock could not tell.
  std::optional<stats::Ratio> ratio;
};

struct Comparison {
  browser::AdapterInfo adapter;
  /// With no timestamp queries only the frame is compared, by the wall clock.
  bool wallClock = false;
  /// For one frame: the mean, in a capture of several.
  ComparedTime frame;
  std::vector<std::pair<frame::EventMatch, ComparedTime>> events;
  /// Those of the events that have no partner.
  std::vector<frame::Unpaired> unpaired;
  Workload workA;
  Workload workB;
  /// Absent unless both have a picture.
  std::optional<PictureChange> picture;
  /// Of the pictures or, with none, of all that the two pages' frames wrote.
  bool identical = false;
  std::optional<stats::Noise> noise;
  bool settled = false;
};

/// Replays the two in turns until the answers are settled or the deadline has come, but at least twelve times.
Comparison compareCaptures(Session& session, const webgpu::OpenCapture& a, const webgpu::OpenCapture& b,
                           const Deadline& deadline, Progress& progress);

}  // namespace framescope::measure
