#include "query/options.hpp"

namespace framescope::query {

void addBrowserOptions(Command& command, browser::Options& options) {
  using enum browser::AdapterChoice;
  command.option("--browser", "PATH", options.executable, "Chrome, Chromium or Edge, if not the first one found")
      .environment("FRAMESCOPE_BROWSER")
      .startsPrograms = true;
  command
      .choice("--adapter", options.adapter, {{"auto", Auto}, {"hardware", Hardware}, {"software", Software}},
              "The GPU to use; auto takes a real one where there is one")
      .environment("FRAMESCOPE_ADAPTER");
  command.option("--connect", "ADDRESS", options.connect, "Use the running browser with this DevTools address");
  command.flag("--android", options.android, "Use Chrome on the Android device that adb finds");
  command.option("--serial", "SERIAL", options.serial, "Which device, if there are several")
      .environment("ANDROID_SERIAL");
  command.flag("--headed", options.headed, "Show the browser's window");
  command.option("--browser-arg", "FLAG", options.extraArguments, "Pass a flag to the browser").startsPrograms = true;
}

void addTimingOptions(Command& command, measure::TimingOptions& options) {
  using measure::TimingMethod;
  command
      .option("--repeats", "N", options.repeats,
              "How many replays, or pairs of them, to time (default: 12 to 60, as fit in three seconds)")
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

void addWatchOptions(Command& command, record::WatchOptions& options, const std::string& framesDefault) {
  command.option("--frames", "K", options.frames, fmt::format("Stop after K frames (default: {})", framesDefault))
      .range(1, 100'000)
      .unattended("300");
  command.option("--within", "TEXT", options.within, "Watch only documents and workers whose address holds TEXT");
  command
      .option("--timeout", "SECONDS", options.timeoutSeconds,
              "Stop once the page has been idle this long (default: 10, or 2 once it has drawn; never with --headed)")
      .range(0.1, kSecondsInDay);
}

void addMomentOptions(Command& command, record::Trigger& trigger) {
  command.option("--frame", "N", trigger.frame,
                 "The first frame to capture, counted from 0 (default: once ten frames and a second have passed)");
  command.option("--after", "SECONDS", trigger.afterSeconds, "Capture this long after the page's first frame")
      .range(0, kSecondsInDay);
  command.option("--within", "TEXT", trigger.within, "Capture only in a document or worker whose address holds TEXT");
  command
      .option("--timeout", "SECONDS", trigger.timeoutSeconds,
              "Give up once the page has been idle this long (default: 10; 120 with --manual; never with --headed)")
      .range(0.1, kSecondsInDay);
}

void addTriggerOptions(Command& command, record::Trigger& trigger) {
  addMomentOptions(command, trigger);
  command.option("--frames", "K", trigger.frames, "How many frames to capture").range(1, 10'000);
  command.flag("--manual", trigger.manual,
               "Capture when F9 is pressed in the page (with --headed), or the page calls framescope.capture()");
  command
      .option("--on-hitch", "MS", trigger.hitchMs,
              "Capture the first frame that takes longer than this, waiting up to a minute or --timeout")
      .range(1, 60'000);
  command.option("--canvas", "SELECTOR", trigger.canvas,
                 "On a page with several: a CSS selector for the canvas to capture, or webgl or webgpu");
  command.flag("--stacks", trigger.stacks, "Record the whole stack behind each event, and not only your own line");
}

void checkTrigger(const record::Trigger& trigger) {
  if (trigger.frame.has_value() + trigger.afterSeconds.has_value() + trigger.manual > 1) {
    throw inputError("--frame, --after and --manual each choose the moment to capture. Give only one");
  }
  if (trigger.hitchMs && (trigger.manual || trigger.frames > 1))
    throw inputError("--on-hitch captures one frame, which it chooses itself. Leave out --manual and --frames");
}

void addResourceOptions(Command& command, ResourceChoice& choice) {
  command.positional("FILE", choice.file, "A capture");
  command.option("--label", "LABEL", choice.label, "The resource's label");
  command.option("--resource", "ID", choice.id, "The resource's id, which `info` lists");
  command.option("--event", "ID", choice.event, "Look just after this event (default: at the end of the capture)")
      .atLeast(1);
}

}  // namespace framescope::query
