#include "cli/replaying.hpp"

#include "base/interrupt.hpp"
#include "base/terminal.hpp"
#include "report/analysis.hpp"

namespace framescope::cli {

void warnOfUnlikeReplay(const webgpu::OpenCapture& capture, const browser::AdapterInfo& adapter) {
  if (capture.metadata().adapter != adapter.name()) {
    warn(fmt::format("this was captured on {} and is replayed on {}, so times and pictures may differ",
                     capture.metadata().adapter, adapter.name()));
  }
  if (capture.cutOff()) warn("the capture is cut off, so only its whole part is replayed");
  for (const capture::Note& note : capture.metadata().notes) {
    if (note.gap) warn("the capture is incomplete: " + note.text);
  }
}

void beginReporting(const measure::Analysis& analysis) {
  if (analysis.stopped) finishDespiteInterrupt();
  for (const std::string& text : report::analysisNotes(analysis)) warn(text);
}

std::string partialHeading(const measure::Analysis& analysis) {
  return analysis.stopped ? styled(printable(report::partialText(analysis)), Style::Yellow) + "\n" : "";
}

ExitStatus endReporting(const measure::Analysis& analysis) {
  if (analysis.stopped) throw Error(*analysis.stopped);
  return ExitStatus::Done;
}

void addTimingOptions(Command& command, measure::TimingOptions& options) {
  using measure::TimingMethod;
  command
      .option("--repeats", "N", options.repeats,
              "How many replays to time (default: 12 to 60, as fit in three seconds)")
      .range(stats::kLeastCount, 100'000);
  command.choice("--timestamps", options.method,
                 {{"auto", TimingMethod::Auto},
                  {"inside", TimingMethod::InsidePasses},
                  {"split", TimingMethod::SplitPasses},
                  {"none", TimingMethod::WallClock}},
                 "Time draws inside their passes, or by splitting passes; or only the frame, by the wall clock");
}

void addStageOption(Command& command, std::optional<shader::Stage>& stage) {
  using enum shader::Stage;
  command.choice("--stage", stage, {{"vertex", Vertex}, {"fragment", Fragment}, {"compute", Compute}},
                 "Only this stage");
}

}  // namespace framescope::cli
