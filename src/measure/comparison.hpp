#pragma once

#include "frame/match_events.hpp"
#include "measure/paired_replay.hpp"
#include "measure/timing.hpp"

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
  frame::Workload workA;
  frame::Workload workB;
  /// Absent unless both have a picture.
  std::optional<frame::PictureChange> picture;
  /// Of the pictures or, with none, of all that the two pages' frames wrote.
  bool identical = false;
  std::optional<stats::Noise> noise;
  bool settled = false;
};

struct ComparedCapture {
  const frame::Model& model;
  /// What the page's own run left in the resources that it wrote.
  const Calls& results;
  /// Of B, if it is of another API than A. Then only whole frames are compared.
  frame::Backend* ownBackend = nullptr;
};

/// Replays the two in turns until the answers are settled or the deadline has come, but at least twelve times.
Comparison compareCaptures(frame::Backend& backend, const ComparedCapture& a, const ComparedCapture& b,
                           const Deadline& deadline, Progress& progress, uint32_t seed = std::random_device{}());

}  // namespace framescope::measure
