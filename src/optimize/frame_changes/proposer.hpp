#pragma once

#include "optimize/candidate.hpp"

namespace framescope::optimize {

/// Draws that a change reaches together.
struct DrawGroup {
  /// The first of them, and its pass.
  const frame::Event* draw = nullptr;
  const frame::Event* pass = nullptr;
  std::set<EventId> draws;
  std::set<EventId> passes;
  double share = 0;
  /// Of a group by target: its name, and whether the user sees it.
  std::string target;
  bool isShown = false;
};

/// What the changes to the frame are proposed with. Whether one finds anything to change is seen when it is tried.
class Proposer {
 public:
  explicit Proposer(const Profile& given);

  /// `gain` is the share of the group's time that it might save.
  Candidate& propose(const DrawGroup& group, frame::Change change, double gain, std::string where, std::string text);
  /// The words for the page's API.
  std::string inApi(const char* webGpu, const char* webGl) const { return isWebGpu() ? webGpu : webGl; }
  bool isWebGpu() const { return profile.capture.language() == "wgsl"; }
  /// Such as " In three.js, set ....", or nothing.
  std::string inThree(const char* setting) const;

  const Profile& profile;
  const frame::Model& model;
  std::vector<DrawGroup> byPipeline, byPass, byTarget;
  std::vector<Candidate> found;
};

#define FRAMESCOPE_FRAME_CHANGE(name) void name(Proposer& proposer);
#include "optimize/frame_changes/list.inc"
#undef FRAMESCOPE_FRAME_CHANGE

}  // namespace framescope::optimize
