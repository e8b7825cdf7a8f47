#pragma once

#include "measure/analysis.hpp"

// What is asked about single draws once the experiments' times are known.
namespace framescope::measure {

using Variants = std::map<const frame::Experiment*, std::unique_ptr<frame::ChangedFrame>>;

struct FollowUpContext {
  const frame::Model& model;
  frame::Workbench& bench;
  const Timing& timing;
  const Deadline& deadline;
  Progress& progress;
};

/// Counts the work of the draws whose time an experiment on textures or bandwidth changed, and skips the cells in which
/// that explains the change. Then takes the picture of each change that helps a hot draw, made in that draw alone.
void followUp(const FollowUpContext& context, const Variants& variants, std::vector<ExperimentResult>& results);

}  // namespace framescope::measure
