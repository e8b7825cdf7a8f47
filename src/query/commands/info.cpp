#include "query/apis.hpp"
#include "query/command.hpp"
#include "report/capture_info.hpp"

namespace framescope::query {

void infoCommand(Command& command) {
  auto& file = command.settings<std::filesystem::path>();
  command.summary("Summarise a capture and its memory").example("info app.fscope", "see what a capture holds");
  command.positional("FILE", file, "A capture");
  command.run([&](const Reply& reply) {
    const results::Info info = openCapture(file)->info();
    reply.give(info, [&] { return report::infoText(info); });
    return ExitStatus::Done;
  });
}

}  // namespace framescope::query
