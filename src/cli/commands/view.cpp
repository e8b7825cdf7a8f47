#include <thread>

#include "base/interrupt.hpp"
#include "base/open_address.hpp"
#include "base/terminal.hpp"
#include "cli/command_line.hpp"
#include "query/options.hpp"
#include "serve/viewer_server.hpp"

namespace framescope::cli {
namespace {

struct ViewSettings {
  std::filesystem::path file;
  uint16_t port = 0;
  bool noOpen = false;
  browser::Options browser;
};

ExitStatus viewCapture(const ViewSettings& settings, const Reply& reply) {
  const serve::ViewerServer server(settings.file, settings.browser, settings.port);
  if (reply.json) {
    // On one line, for a program that reads it while we run.
    reply.write(jsonText(results::Served{server.address(), server.port(), server.token()}) + "\n");
  } else {
    reply.write(fmt::format("Viewing {} at {}\n", printable(pathText(settings.file)), server.address()));
  }
  if (!settings.noOpen && !openAddress(server.address())) note("Open that address in a browser.");
  note("Press Ctrl-C to stop.");
  while (!interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
  return ExitStatus::Done;
}

}  // namespace

void viewCommand(Command& command) {
  auto& settings = command.settings<ViewSettings>();
  command.summary("Step through a capture in your browser: state, textures, buffers, experiments and shaders")
      .details(
          "Serves the viewer on this machine only, at an address with a token in it, until Ctrl-C. The browser "
          "options are for a second browser, which replays the frame.")
      .example("view app.fscope", "open the viewer")
      .example("view app.fscope --no-open --port 8080", "only print its address");
  command.positional("FILE", settings.file, "A capture");
  command.option("--port", "N", settings.port, "The port to serve on (default: any free one)");
  command.flag("--no-open", settings.noOpen, "Do not open the address in your browser");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return viewCapture(settings, reply); });
}

}  // namespace framescope::cli
