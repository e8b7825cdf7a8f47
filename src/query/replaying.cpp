#include "query/replaying.hpp"

#include "base/interrupt.hpp"
#include "base/terminal.hpp"
#include "report/analysis.hpp"

namespace framescope::query {

void warnOfUnlikeReplay(const frame::OpenCapture& capture, const browser::AdapterInfo& adapter) {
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

ExitStatus endReporting(const measure::Analysis& analysis) {
  if (analysis.stopped) throw Error(*analysis.stopped);
  return ExitStatus::Done;
}

}  // namespace framescope::query
