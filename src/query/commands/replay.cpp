#include "base/units.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/figures.hpp"
#include "report/verification.hpp"

namespace framescope::query {
namespace {

struct ReplaySettings {
  std::filesystem::path file;
  bool verify = false;
  std::filesystem::path png;
  std::filesystem::path diff;
  uint32_t canvas = 0;
  browser::Options browser;
};

void checkCanvas(const frame::Model& model, uint32_t canvas) {
  if (model.presented().empty())
    throw inputError("the capture presents to no canvas, so there is no picture. Leave out --png");
  if (canvas >= model.presented().size()) {
    throw inputError("the capture presents to {}. --canvas counts from 0", counted(model.presented().size(), "canvas"));
  }
}

void verifyReplay(frame::Backend& backend, const frame::OpenCapture& capture, const std::filesystem::path& diff,
                  const Reply& reply, results::Replayed& replayed) {
  if (capture.cutOff())
    throw inputError("the capture is cut off, so it lacks what the page produced. Copy or capture it again");
  const frame::Verification verification = backend.verify(capture.model(), capture.results());
  replayed.verification = report::verificationResult(capture.model(), verification);
  if (!verification.picture) return;
  if (reply.show) reply.show(*verification.picture);
  try {
    writeFile(diff, encodePng(*verification.picture));
    replayed.differencePicture = pathText(diff);
  } catch (const Error& error) {
    warn(fmt::format("{}. --diff says where to write the difference picture", error.what()));
  }
}

ExitStatus replayCapture(const ReplaySettings& settings, const Reply& reply) {
  const auto capture = openCapture(settings.file);
  const frame::Model& model = capture->model();
  refuseToOverwrite(settings.file, settings.diff);
  refuseSameOutput(settings.png, settings.diff);
  const auto png = openOutput(settings.file, settings.png);
  const bool wantsPicture = png || (reply.show && !model.presented().empty());
  if (wantsPicture) checkCanvas(model, settings.canvas);

  Replayer replayer(settings.browser, *capture);
  Progress progress("Replaying");
  // While this lives, the other replays share its objects.
  const auto plain = replayer.backend.prepare(model, {});
  results::Replayed replayed{report::resultOf(replayer.backend.adapter()), capture->complete()};
  if (settings.verify) {
    const std::filesystem::path beside = std::filesystem::path(settings.file).replace_extension(".diff.png");
    verifyReplay(replayer.backend, *capture, settings.diff.empty() ? beside : settings.diff, reply, replayed);
  } else if (!wantsPicture) {
    plain->run();
  }
  const Image picture = wantsPicture ? replayer.backend.readImage(model, model.presented()[settings.canvas]) : Image();
  if (wantsPicture && reply.show) reply.show(picture);
  if (png) {
    png->write(encodePng(picture));
    png->commit();
    replayed.png = pathText(settings.png);
    replayed.clipped = !picture.unclipped.empty();
  }
  reply.give(replayed, [&] { return report::replayedText(model, replayed); });
  return replayed.verification && !replayed.verification->identical ? ExitStatus::CheckFailed : ExitStatus::Done;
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
  command
      .option("--diff", "OUT", settings.diff,
              "Where a failed --verify writes its difference picture (default: beside FILE)")
      .writes("difference.png");
  command.option("--png", "OUT", settings.png, "Save the picture that the last frame presented");
  command.option("--canvas", "N", settings.canvas, "Which canvas --png saves, from 0 for the largest");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return replayCapture(settings, reply); });
}

}  // namespace framescope::query
