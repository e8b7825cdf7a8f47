#include "report/verification.hpp"

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"

namespace framescope::report {
namespace {

constexpr size_t kDifferencesListed = 6;

std::string verificationText(const frame::Model& model, const results::Verification& verification) {
  const auto& differences = verification.differences;
  std::string text;
  if (verification.compared == 0) {
    text = "The replay ran, but the frame wrote nothing that can be compared.\n";
  } else if (differences.empty()) {
    text = fmt::format("{} to what the page produced, byte for byte, in {}.\n", styled("Identical", Style::Green),
                       counted(verification.compared, "resource"));
  } else {
    text = fmt::format("{} from what the page produced, in {} of {}. In the order written:\n",
                       styled("Different", Style::Red), differences.size(), counted(verification.compared, "resource"));
  }
  for (size_t index = 0; index < std::min(differences.size(), kDifferencesListed); ++index) {
    const auto& [resource, name, differing, total] = differences[index].differingResource;
    text +=
        fmt::format("  {}: {} of {}, the first at {}\n", printable(name), countText(differing),
                    counted(total, model.findTexture(ObjectId{resource}) ? "texel" : "byte"), differences[index].first);
  }
  if (!differences.empty() && differences[0].unrepeatable) {
    text +=
        "The first also differs from one replay to the next: it depends on a race between invocations, or on a "
        "clock.\n";
  }
  for (const auto& skipped : verification.skipped)
    text += fmt::format("Not compared: {}, which holds timestamps.\n", printable(skipped.name));
  return text;
}

}  // namespace

results::Verification verificationResult(const frame::Model& model, const frame::Verification& verification) {
  results::Verification result{verification.identical(), verification.compared};
  for (const auto& [id, differing, total, firstPlace, unrepeatable] : verification.differences)
    result.differences.push_back({{numberOf(id), model.nameOfResource(id), differing, total},
                                  std::string(model.label(id)),
                                  firstPlace,
                                  unrepeatable});
  for (const ObjectId id : verification.skipped)
    result.skipped.push_back({numberOf(id), model.nameOfResource(id), "it holds timestamps"});
  return result;
}

std::string replayedText(const frame::Model& model, const results::Replayed& replayed) {
  std::string text = replayed.verification ? verificationText(model, *replayed.verification) : "";
  if (!replayed.differencePicture.empty())
    text += fmt::format("Wrote {}, which is red where the first of these textures differs.\n",
                        printable(replayed.differencePicture));
  if (!replayed.png.empty()) text += fmt::format("Wrote {}.\n", printable(replayed.png));
  if (replayed.clipped == true) text += "The canvas has colours beyond sRGB. They are clipped, as on an sRGB screen.\n";
  return text.empty() ? fmt::format("Replayed {} with no errors.\n", counted(model.frames(), "frame")) : text;
}

}  // namespace framescope::report
