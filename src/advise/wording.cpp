#include "advise/wording.hpp"

#include <algorithm>

#include "base/units.hpp"

namespace framescope::advise {

std::string placeText(const frame::Model& model, const std::vector<EventId>& events) {
  const frame::Event& first = model.event(events[0]);
  if (events.size() > 1) return "Over " + counted(events.size(), nameOf(first.kind));
  std::string name = model.nameOf(first);
  // Some engines label only their passes.
  if (first.isWork() && name == nameOf(model.call(first).op)) name += " in " + model.nameOf(model.event(first.pass));
  return fmt::format("{} (event {})", name, first.id);
}

std::string pipelineText(const frame::Model& model, const frame::Event& event) {
  if (const capture::Subject* subject = model.subjectOf(event)) return "the pipeline of " + subject->name();
  const std::string_view label = model.label(model.pipeline(event));
  return label.empty() ? fmt::format("the pipeline of event {}", event.id) : fmt::format("'{}'", label);
}

std::string frameShareText(const Facts& facts, double ms) {
  return shareText(shareOfFrame(facts.model, facts.timing, ms), 0) +
         (facts.model.frames() > 1 ? " of a frame" : " of the frame");
}

std::string madeInFrameText(const frame::Model& model, std::span<const ObjectId> made, std::string_view noun) {
  std::vector<std::string> names;
  for (const ObjectId id : made) {
    if (!model.label(id).empty()) names.push_back(fmt::format("'{}'", model.label(id)));
  }
  return counted(made.size(), noun) + " made during the frame" + (names.empty() ? "" : ": " + listOfNames(names));
}

std::string pictureText(const frame::PictureChange& change) {
  const std::string pixels = change.visible < 0.001
                                 ? "under 0.1% of pixels change visibly"
                                 : fmt::format("{:.1f}% of pixels change visibly", 100 * change.visible);
  if (!change.alsoChanges.empty())
    return fmt::format("it changes {}{}", listOfNames(change.alsoChanges), change.visible > 0 ? ", and " + pixels : "");
  if (change.identical) return "the picture is unchanged";
  return change.visible == 0 ? "no pixel changes visibly" : pixels;
}

std::string priceText(const std::optional<frame::PictureChange>& change, const std::string& unseen) {
  return change ? pictureText(*change) : unseen.empty() ? "" : "its picture is unknown, since " + unseen;
}

std::string costPartsText(const shader::Cost& cost) {
  std::pair<double, const char*> parts[] = {
      {cost.arithmetic, "arithmetic"}, {cost.transcendental, "transcendental"},        {cost.texture, "texture"},
      {cost.memory, "memory"},         {cost.synchronisation, "atomics and barriers"}, {cost.idleLanes, "idle lanes"}};
  std::ranges::stable_sort(parts, std::greater(), &std::pair<double, const char*>::first);
  std::string text;
  for (const auto& [part, words] : parts) {
    if (part > 0.05 * cost.total())
      text += fmt::format("{}{} {:.0f}%", text.empty() ? "" : ", ", words, 100 * part / cost.total());
  }
  return text;
}

std::string sourceExcerpt(const shader::LineIndex& lines, uint32_t line) {
  const std::string_view text = lines.text(line);
  return printable(text.substr(std::min(text.find_first_not_of(" \t"), text.size()), 1000));
}

}  // namespace framescope::advise
