#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "cli/file_arguments.hpp"
#include "cli/replaying.hpp"
#include "cli/shared_options.hpp"
#include "report/figures.hpp"
#include "report/verification.hpp"

namespace framescope::cli {
namespace {

struct ReplaySettings {
  std::filesystem::path file;
  bool verify = false;
  std::filesystem::path png;
  std::filesystem::path diff;
  uint32_t canvas = 0;
  browser::Options browser;
  bool json = false;
};

struct ReplayOutcome {
  Json json;
  std::string text;
  bool failed = false;
};

void checkCanvas(const webgpu::Model& model, uint32_t canvas) {
  if (model.presented().empty())
    throw inputError("the capture presents to no canvas, so there is no picture. Leave out --png");
  if (canvas >= model.presented().size()) {
    throw inputError("the capture presents to {}. --canvas counts from 0", counted(model.presented().size(), "canvas"));
  }
}

void verifyReplay(frame::Backend& backend, const webgpu::OpenCapture& capture, const std::filesystem::path& diff,
                  ReplayOutcome& outcome) {
  if (capture.cutOff())
    throw inputError("the capture is cut off, so it lacks what the page produced. Copy or capture it again");
  const frame::Verification verification = backend.verify(capture.model(), capture.results());
  outcome.json.update(report::verificationJson(capture.model(), verification));
  outcome.text += report::verificationText(capture.model(), verification);
  outcome.failed = !verification.identical();
  if (!verification.picture) return;
  try {
    writeFile(diff, encodePng(*verification.picture));
    outcome.json["differencePicture"] = pathText(diff);
    outcome.text +=
        fmt::format("Wrote {}, which is red where the first of these textures differs.\n", printable(pathText(diff)));
  } catch (const Error& error) {
    warn(fmt::format("{}. --diff says where to write the difference picture", error.what()));
  }
}

ExitStatus replayCapture(const ReplaySettings& settings) {
  const webgpu::OpenCapture capture(settings.file);
  refuseToOverwrite(settings.file, settings.diff);
  refuseSameOutput(settings.png, settings.diff);
  const auto png = openOutput(settings.file, settings.png);
  if (png) checkCanvas(capture.model(), settings.canvas);
  Replayer replayer(settings.browser, capture);
  Progress progress("Replaying");
  // While this lives, the other replays share its objects.
  const auto plain = replayer.backend.prepare(capture.model(), {});
  ReplayOutcome outcome{
      {{"adapter", report::adapterJson(replayer.backend.adapter())}, {"complete", capture.complete()}}};
  if (settings.verify) {
    verifyReplay(
        replayer.backend, capture,
        settings.diff.empty() ? std::filesystem::path(settings.file).replace_extension(".diff.png") : settings.diff,
        outcome);
  } else if (!png) {
    plain->run();
    outcome.text = fmt::format("Replayed {} with no errors.\n", counted(capture.model().frames(), "frame"));
  }
  if (png) {
    const Image picture = replayer.backend.readImage(capture.model(), capture.model().presented()[settings.canvas]);
    png->write(encodePng(picture));
    png->commit();
    outcome.json["png"] = pathText(settings.png);
    outcome.text += fmt::format("Wrote {}.\n", printable(pathText(settings.png)));
    outcome.json["clipped"] = !picture.unclipped.empty();
    if (!picture.unclipped.empty())
      outcome.text += "The canvas has colours beyond sRGB. They are clipped, as on an sRGB screen.\n";
  }
  if (settings.json) {
    printJson(outcome.json);
  } else {
    printOut(outcome.text);
  }
  return outcome.failed ? ExitStatus::CheckFailed : ExitStatus::Done;
}

}  // namespace

void replayCommand(Command& command) {
  auto& settings = command.settings<ReplaySettings>();
  command.summary("Replay a capture; check it against the page, or save its picture")
      .example("replay app.fscope --verify", "check that the replay gives what the page produced")
      .example("replay app.fscope --png frame.png", "save the picture");
  command.positional("FILE", settings.file, "A capture");
  command.flag("--verify", settings.verify,
               "Compare every resource that the frames wrote; exit with status 1 if one differs");
  command.option("--diff", "OUT", settings.diff,
                 "Where a failed --verify writes its difference picture (default: beside FILE)");
  command.option("--png", "OUT", settings.png, "Save the picture that the last frame presented");
  command.option("--canvas", "N", settings.canvas, "Which canvas --png saves, from 0 for the largest");
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return replayCapture(settings); });
}

}  // namespace framescope::cli
