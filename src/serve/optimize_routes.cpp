// The optimiser's search, and the pictures of what it tried.
#include "query/optimizer.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

// `run` tells one request for a search from the next.
std::shared_ptr<const query::Optimization> optimizationOf(Workspace& workspace, const Question& question) {
  constexpr double kLongestSeconds = 3600;
  constexpr uint64_t kUsualBytes = 64 << 20;
  const double seconds = question.number("seconds", 0);
  if (seconds < 1 || seconds > kLongestSeconds)
    throw inputError("the search takes from 1 to {} seconds", kLongestSeconds);
  const std::string name = question.text("quality");
  using enum optimize::Quality;
  const optimize::Quality quality = name == "exact" ? Exact : name == "close" ? Close : Invisible;
  const JobSpec spec{fmt::format("optimize {} {} {}", name, seconds, question.whole("run")), "Searching", kUsualBytes};
  return workspace.jobs.ask(question, spec, [&capture = *workspace.capture, quality, seconds](Gpu& gpu) {
    Progress progress;
    query::Optimization found(gpu.backend(), {&capture}, {quality}, std::filesystem::current_path(), seconds, progress);
    if (found.stopped) throw Error(*found.stopped);
    return found;
  });
}

}  // namespace

void addOptimizeRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /optimize"] = [&](const Question& question) {
    return jsonAnswer(optimizationOf(workspace, question)->result);
  };
  routes["GET /optimize.png"] = [&](const Question& question) {
    const auto found = optimizationOf(workspace, question);
    const size_t point = question.whole("point");
    if (question.has("point") && point >= found->pictures.size()) throw inputError("the search has no point {}", point);
    const std::optional<Image>& picture = question.has("point") ? found->pictures[point] : found->original;
    if (!picture) throw inputError("the frame draws no colour, so there is no picture");
    return bytesAnswer(encodePng(*picture), "image/png");
  };
}

}  // namespace framescope::serve
