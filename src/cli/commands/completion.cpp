#include "cli/completion.hpp"

namespace framescope::cli {

void completionCommand(Command& command) {
  auto& shell = command.settings<std::string>();
  command.summary("Print a script that makes a shell complete commands and options")
      .details("The packages and `cmake --install` put these scripts where the shells look for them.")
      .example("completion bash > ~/.local/share/bash-completion/completions/framescope", "set up bash");
  command.positional("SHELL", shell, "Which shell").choices = {"bash", "zsh", "fish"};
  command.run([&](const Reply& reply) {
    Reply unused;
    const auto script = shell == "bash" ? bashCompletion : shell == "zsh" ? zshCompletion : fishCompletion;
    reply.write(script(commandsOfProgram(unused)));
    return ExitStatus::Done;
  });
}

}  // namespace framescope::cli
