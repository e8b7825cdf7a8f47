#include "report/optimized.hpp"

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "frame/sources.hpp"
#include "report/figures.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::report {
namespace {

std::string paragraphAt(size_t indent, const std::string& text) {
  return std::string(indent, ' ') + wrappedText(printable(text), indent, terminalWidth()) + "\n";
}

std::string shareOfTimeText(const results::RatioRange& range) {
  return fmt::format("{} of the time ({} to {})", ratioText(range.ratio), ratioText(range.low), ratioText(range.high));
}

std::string headlineOf(const results::Optimized& found) {
  if (found.changes.empty() && found.untried > 0) {
    return fmt::format("Nothing was won in the time, which was enough for {} of {}. No patch is written.", found.tried,
                       counted(found.tried + found.untried, "change"));
  }
  if (found.changes.empty()) {
    return fmt::format("Nothing can be won at the quality '{}': {}. No patch is written.", found.quality,
                       found.tried == 0 ? "no change applies where the time is"
                                        : fmt::format("of {} tried, none both keeps the picture and saves time",
                                                      counted(found.tried, "change")));
  }
  const results::PictureError& error = found.picture;
  return fmt::format(
      "{:.2f}× as fast: the frame's {} ms on the GPU become {}, or {}. {}", 1 / found.ratio, msText(found.frameMs),
      msText(found.frameMs * found.ratio), shareOfTimeText({found.ratio, found.low, found.high}),
      error.identical
          ? "What it leaves is the same, byte for byte."
          : fmt::format("The picture's error, from 0 to 1, is {:.3f} on average and {:.2f} at its worst place.",
                        error.mean, error.worst));
}

std::string patchText(const results::Patch& patch) {
  std::string text =
      patch.predicted ? fmt::format("The patch alone is predicted to take {}.", shareOfTimeText(*patch.predicted)) : "";
  if (patch.measured) text += fmt::format(" A patched copy of the page took {}.", shareOfTimeText(*patch.measured));
  if (!patch.unmeasured.empty()) text += fmt::format(" No patched copy was run: {}.", patch.unmeasured);
  const std::string use = patch.file.empty()
                              ? "--patch FILE writes it."
                              : fmt::format("To apply it: patch -p1 -d \"{}\" < \"{}\"", patch.root, patch.file);
  return "\n" + (text.empty() ? "" : paragraphAt(0, text)) + printable(use) + "\n";
}

}  // namespace

std::string optimizedText(const results::Optimized& optimized) {
  constexpr size_t kMostRejections = 3, kIndent = 13;
  std::string text =
      (optimized.partial.empty() ? "" : paragraphAt(0, optimized.partial)) + paragraphAt(0, headlineOf(optimized));
  for (const results::OptimizedChange& change : optimized.changes) {
    text += fmt::format("\n{:>11}  {}\n", "−" + msText(change.savedMs.median) + " ms",
                        wrappedText(printable(change.text), kIndent, terminalWidth()));
    if (change.source) text += std::string(kIndent, ' ') + printable(frame::fileAndLine(*change.source)) + "\n";
    if (!change.inPatch) text += paragraphAt(kIndent, "Not in the patch. " + change.how);
  }
  if (optimized.patch) text += patchText(*optimized.patch);
  if (!optimized.patch && !optimized.changes.empty())
    text += "\nNo change could be traced to a file under the root, so there is no patch.\n";
  if (optimized.changes.empty() && !optimized.rejected.empty()) text += "\nThe most promising:\n";
  for (size_t index = 0; optimized.changes.empty() && index < std::min(kMostRejections, optimized.rejected.size());
       ++index)
    text += paragraphAt(2, fmt::format("{} But {}.", optimized.rejected[index].text, optimized.rejected[index].reason));
  text += "\n" + paragraphAt(0, optimized.seen);
  if (optimized.untried > 0)
    text += paragraphAt(0, fmt::format("There was no time for {}. Raise --budget.",
                                       counted(optimized.untried, "less promising change")));
  for (const std::string& remark : optimized.notes) text += paragraphAt(0, remark);
  if (optimized.adapter.software)
    text +=
        paragraphAt(0, "These times are a software GPU's. A real one may gain more, less or nothing from each change.");
  return text;
}

}  // namespace framescope::report
