#include "cli/completion.hpp"

#include "base/terminal.hpp"

namespace framescope::cli {

void completionCommand(Command& command) {
  auto& shell = command.settings<std::string>();
  command.summary("Print a script that makes a shell complete commands and options")
      .details("The packages and `cmake --install` put these scripts where the shells look for them.")
      .example("completion bash > ~/.local/share/bash-completion/completions/framescope", "set up bash");
  command.positional("SHELL", shell, "Which shell").choices = {"bash", "zsh", "fish"};
  command.run([&] {
    const auto script = shell == "bash" ? bashCompletion : shell == "zsh" ? zshCompletion : fishCompletion;
    printOut(script(allCommands()));
    return ExitStatus::Done;
  });
}

}  // namespace framescope::cli
