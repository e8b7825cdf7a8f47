#include "cli/capture_options.hpp"

namespace framescope::cli {

void addTriggerOptions(Command& command, record::Trigger& trigger) {
  command.option("--frame", "N", trigger.frame,
                 "The first frame to capture, counted from 0 (default: once ten frames and a second have passed)");
  command.option("--frames", "K", trigger.frames, "How many frames to capture").range(1, 10'000);
  command.option("--after", "SECONDS", trigger.afterSeconds, "Capture this long after the page's first frame")
      .range(0, kSecondsInDay);
  command.flag("--manual", trigger.manual,
               "Capture when F9 is pressed in the page (with --headed), or the page calls framescope.capture()");
  command.flag("--stacks", trigger.stacks,
               "Also record the line of JavaScript behind each pass, draw, dispatch and copy");
  command.option("--within", "TEXT", trigger.within, "Capture only in a document or worker whose address holds TEXT");
  command
      .option("--timeout", "SECONDS", trigger.timeoutSeconds,
              "Give up once the page has been idle this long (default: 10; 120 with --manual; never with --headed)")
      .range(0.1, kSecondsInDay);
}

void checkTrigger(const record::Trigger& trigger) {
  if (trigger.frame.has_value() + trigger.afterSeconds.has_value() + trigger.manual > 1) {
    throw inputError("--frame, --after and --manual each choose the moment to capture. Give only one");
  }
}

}  // namespace framescope::cli
