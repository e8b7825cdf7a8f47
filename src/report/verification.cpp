#include "report/verification.hpp"

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"

namespace framescope::report {
namespace {

constexpr size_t kDifferencesListed = 6;

std::string differenceText(const webgpu::Model& model, const frame::Difference& difference) {
  return printable(fmt::format(
      "{}: {} of {}, the first at {}", model.nameOfResource(difference.resource), countText(difference.differing),
      counted(difference.total, model.findTexture(difference.resource) ? "texel" : "byte"), difference.firstPlace));
}

}  // namespace

Json verificationJson(const webgpu::Model& model, const frame::Verification& verification) {
  Json differences = Json::array(), skipped = Json::array();
  for (const auto& [id, differing, total, firstPlace, unrepeatable] : verification.differences) {
    differences.push_back({{"resource", numberOf(id)},
                           {"name", model.nameOfResource(id)},
                           {"label", model.label(id)},
                           {"differing", differing},
                           {"total", total},
                           {"first", firstPlace},
                           {"unrepeatable", unrepeatable}});
  }
  for (const ObjectId id : verification.skipped) {
    skipped.push_back(
        {{"resource", numberOf(id)}, {"name", model.nameOfResource(id)}, {"reason", "it holds timestamps"}});
  }
  return {{"identical", verification.identical()},
          {"compared", verification.compared},
          {"differences", differences},
          {"skipped", skipped}};
}

std::string verificationText(const webgpu::Model& model, const frame::Verification& verification) {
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
    text += "  " + differenceText(model, differences[index]) + "\n";
  }
  if (!differences.empty() && differences[0].unrepeatable) {
    text +=
        "The first also differs from one replay to the next: it depends on a race between invocations, or on a "
        "clock.\n";
  }
  for (const ObjectId id : verification.skipped) {
    text += fmt::format("Not compared: {}, which holds timestamps.\n", printable(model.nameOfResource(id)));
  }
  return text;
}

}  // namespace framescope::report
