#pragma once

#include "optimize/candidate.hpp"
#include "optimize/quality.hpp"

namespace framescope::optimize {

/// Options taken together.
struct Plan {
  ShaderEdits edits;
  std::vector<frame::Change> changes;

  void add(const Option& option);
};

struct Judgement {
  /// Why the changed frame will not do. Empty if it will.
  std::string fault;
  /// The changes found nothing to change.
  bool isIdle = false;
  /// Absent unless the pictures were compared in full.
  std::optional<results::PictureError> error;
  std::optional<Image> picture;
  /// While it lives, timing it needs no compiling.
  std::unique_ptr<frame::WholeFrame> frame;
};

struct Standard {
  Quality quality = Quality::Invisible;
  /// For what the page reads back and what later frames use, as a share of each number.
  double tolerance = 0;
};

/// One captured frame, by which changes are judged.
class View {
 public:
  /// `first` is the frame for which plans are made. `base` is made to both sides of each comparison.
  View(frame::Backend& backend, const frame::OpenCapture& capture, const frame::Model& first,
       const ShaderTexts& shaders, ShaderEdits base = {});

  /// Only that `share` of each limit is allowed.
  Judgement judge(const Plan& plan, const Standard& standard, double share);
  /// Null if the plan's shaders are not valid.
  std::unique_ptr<frame::WholeFrame> apply(const Plan& plan);

  const frame::FrameOutputs& reference() const { return reference_; }
  /// What must stay as it is.
  const std::set<ObjectId>& kept() const { return kept_; }
  /// Those of them that differ between two runs of the unchanged frame.
  const std::set<ObjectId>& unrepeatable() const { return unrepeatable_; }

 private:
  void findKept(frame::WholeFrame& unchanged, const frame::ResourceUses& uses);
  std::set<EventId> ownEvents(const std::set<EventId>& ofFirst) const;
  std::string changedResource(const frame::FrameOutputs& outputs, double tolerance) const;

  const frame::Model& model_;
  const frame::Model& first_;
  const ShaderTexts& shaders_;
  ShaderEdits base_;
  std::map<EventId, EventId> matches_;
  std::unique_ptr<frame::PreparedFrame> held_;
  std::unique_ptr<frame::Workbench> bench_;
  std::set<ObjectId> kept_;
  std::set<ObjectId> unrepeatable_;
  frame::FrameOutputs reference_;
};

}  // namespace framescope::optimize
