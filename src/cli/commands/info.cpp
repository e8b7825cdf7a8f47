#include "base/json.hpp"
#include "base/terminal.hpp"
#include "cli/shared_options.hpp"
#include "report/capture_info.hpp"

namespace framescope::cli {
namespace {

struct InfoSettings {
  std::filesystem::path file;
  bool json = false;
};

ExitStatus printInfo(const InfoSettings& settings) {
  const Json info = report::infoJson(webgpu::OpenCapture(settings.file));
  if (settings.json) {
    printJson(info);
  } else {
    printOut(report::infoText(info));
  }
  return ExitStatus::Done;
}

}  // namespace

void infoCommand(Command& command) {
  auto& settings = command.settings<InfoSettings>();
  command.summary("Summarise a capture and its memory").example("info app.fscope", "see what a capture holds");
  command.positional("FILE", settings.file, "A capture");
  addJsonFlag(command, settings.json);
  command.run([&] { return printInfo(settings); });
}

}  // namespace framescope::cli
