#include "optimize/view.hpp"

#include <algorithm>

#include "frame/match_events.hpp"
#include "frame/unread.hpp"

namespace framescope::optimize {
namespace {

bool areEqual(const frame::FrameOutputs& one, const frame::FrameOutputs& other) {
  return std::ranges::equal(one.pictures, other.pictures, {}, &Image::rgba, &Image::rgba) &&
         std::ranges::equal(one.parts, other.parts, {}, &frame::FrameOutputs::Part::bytes,
                            &frame::FrameOutputs::Part::bytes);
}

std::string firstLineOf(std::string_view message) { return std::string(message.substr(0, message.find('\n'))); }

}  // namespace

void Plan::add(const Option& option) {
  for (const auto& [hash, own] : option.edits) edits[hash].insert(edits[hash].end(), own.begin(), own.end());
  if (option.change) changes.push_back(*option.change);
}

View::View(frame::Backend& backend, const frame::OpenCapture& capture, const frame::Model& first,
           const ShaderTexts& shaders, ShaderEdits base)
    : model_(capture.model()),
      first_(first),
      shaders_(shaders),
      base_(std::move(base)),
      held_(backend.hold(model_)),
      bench_(backend.openWorkbench(model_)) {
  for (const auto& [inFirst, own] : &model_ == &first ? std::vector<frame::EventMatch>{} : matchEvents(first, model_))
    matches_[inFirst] = own;
  const std::unique_ptr<frame::WholeFrame> unchanged = apply({});
  if (!unchanged || (!base_.empty() && !unchanged->overrun().empty()))
    throw frame::ReplayError("the frame cannot be run with its uniforms raised");
  findKept(*unchanged, capture.resourceUses());
  reference_ = unchanged->outputs(kept_, {});
  if (reference_.parts.empty()) return;
  const frame::FrameOutputs again = unchanged->outputs(kept_, {});
  for (size_t index = 0; index < again.parts.size(); ++index) {
    if (again.parts[index].bytes != reference_.parts.at(index).bytes) unrepeatable_.insert(again.parts[index].resource);
  }
}

void View::findKept(frame::WholeFrame& unchanged, const frame::ResourceUses& uses) {
  kept_ = mayCarryOver(model_, uses);
  // The page may copy any buffer out, in a frame that was not seen.
  for (const auto& [id, buffer] : model_.buffers()) {
    if (uses.writtenByGpu(id, UINT32_MAX)) kept_.insert(id);
  }
  std::set<ObjectId> loaded;
  for (const auto& [id, texture] : model_.textures()) {
    const std::vector<frame::ResourceUse>& own = uses.of(id);
    if (model_.finalTarget() == ObjectId::None && uses.writtenByGpu(id, UINT32_MAX)) kept_.insert(id);
    const auto isLikeIt = [&, description = texture.description()](const auto& other) {
      const std::vector<frame::ResourceUse>& its = uses.of(other.first);
      return !its.empty() && its[0].reads && its[0].use != frame::Use::Attachment &&
             other.second.description() == description;
    };
    if (kept_.contains(id) && own[0].use == frame::Use::Attachment && std::ranges::none_of(model_.textures(), isLikeIt))
      loaded.insert(id);
  }
  // A target that is loaded and then drawn all over carries nothing from frame to frame.
  if (loaded.empty()) return;
  const frame::FrameOutputs usual = unchanged.outputs(loaded, {});
  const bool noneMatters = areEqual(usual, unchanged.outputs(loaded, loaded));
  for (const ObjectId id : loaded) {
    if (noneMatters || (loaded.size() > 1 && areEqual(usual, unchanged.outputs(loaded, {id})))) kept_.erase(id);
  }
}

std::set<EventId> View::ownEvents(const std::set<EventId>& ofFirst) const {
  if (&model_ == &first_) return ofFirst;
  std::set<EventId> own;
  std::set<ObjectId> pipelines;
  for (const EventId id : ofFirst) {
    const auto match = matches_.find(id);
    if (match == matches_.end() || match->second == 0) continue;
    own.insert(match->second);
    if (model_.event(match->second).isWork()) pipelines.insert(model_.pipeline(model_.event(match->second)));
  }
  // A change to a pipeline also reaches the draws that the first frame lacks.
  for (const frame::Event& event : model_.events()) {
    if (event.isWork() && pipelines.contains(model_.pipeline(event))) own.insert(event.id);
  }
  return own;
}

std::unique_ptr<frame::WholeFrame> View::apply(const Plan& plan) {
  ShaderEdits all = plan.edits;
  for (const auto& [hash, edits] : base_) {
    const shader::TextEdits planned = all[hash];
    // Where both edit one stretch, the plan's edit is the one to judge.
    std::ranges::copy_if(edits, std::back_inserter(all[hash]), [&](const shader::TextEdit& edit) {
      return std::ranges::none_of(planned, [&](const shader::TextEdit& each) { return each.overlaps(edit); });
    });
  }
  const std::optional<ShaderEdits> edits = shaders_.completed(std::move(all));
  if (!edits) return nullptr;
  std::vector<frame::Change> changes;
  for (const auto& [hash, own] : *edits)
    changes.push_back({frame::tuning::kSource, {}, frame::SourceSwap{hash, withEdits(shaders_.sourceOf(hash), own)}});
  for (frame::Change change : plan.changes) {
    change.target = ownEvents(change.target);
    if (!change.target.empty()) changes.push_back(std::move(change));
  }
  // Last, since the others name its draws.
  std::stable_partition(changes.begin(), changes.end(),
                        [](const frame::Change& each) { return each.kind != frame::tuning::kFrontToBack; });
  return bench_->applyWhole(changes);
}

std::string View::changedResource(const frame::FrameOutputs& outputs, double tolerance) const {
  for (size_t index = 0; index < reference_.parts.size(); ++index) {
    const frame::FrameOutputs::Part& part = reference_.parts[index];
    if (unrepeatable_.contains(part.resource) ||
        (index < outputs.parts.size() && isWithin(part, outputs.parts[index], tolerance)))
      continue;
    return fmt::format("it changes {}, which the page or a later frame may read", model_.nameOfResource(part.resource));
  }
  return "";
}

Judgement View::judge(const Plan& plan, const Standard& standard, double share) {
  Judgement judgement;
  frame::FrameOutputs outputs;
  try {
    judgement.frame = apply(plan);
    if (!judgement.frame) return {"the changed shader is not valid", true};
    if (&model_ == &first_ && !judgement.frame->applies()) return {"it finds nothing to change", true};
    if (std::string overrun = judgement.frame->overrun(); !overrun.empty()) return {std::move(overrun)};
    outputs = judgement.frame->outputs(kept_, {});
  } catch (const frame::ReplayError& error) {
    return {firstLineOf(error.what())};
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BadInput) throw;
    return {firstLineOf(error.what())};
  }
  judgement.fault = changedResource(outputs, standard.tolerance);
  results::PictureError worst{.identical = true};
  for (size_t index = 0; index < reference_.pictures.size() && judgement.fault.empty(); ++index) {
    judgement.fault = plainFault(standard.quality, reference_.pictures[index], outputs.pictures.at(index));
    if (judgement.fault.empty())
      worst = worseOf(worst, errorBetween(reference_.pictures[index], outputs.pictures[index]));
  }
  if (!judgement.fault.empty()) return judgement;
  judgement.fault = faultAt(standard.quality, judgement.error.emplace(worst), share);
  if (!outputs.pictures.empty()) judgement.picture = std::move(outputs.pictures[0]);
  return judgement;
}

}  // namespace framescope::optimize
