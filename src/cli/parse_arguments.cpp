// The only file that includes CLI11, which is slow to compile.
#include "cli/parse_arguments.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "cli/help.hpp"

namespace framescope::cli {

namespace {

CLI::Option* declare(CLI::App& app, const Argument& argument, size_t index) {
  if (argument.kind == Argument::Kind::Flag) return app.add_flag(argument.names);
  const bool positional = argument.kind == Argument::Kind::Positional;
  // A name such as PAGE|FILE is not one that CLI11 accepts.
  CLI::Option* option = app.add_option(positional ? fmt::format("positional{}", index) : argument.names);
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  return positional && argument.repeats ? option->expected(1, -1)->allow_extra_args() : option;
}

void refuseExtras(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    if (!word.starts_with('-')) throw inputError("unexpected argument '{}'.", word);
    const std::string name = word.substr(0, word.find('='));
    throw inputError("unknown option '{}'.{}", name, name.size() > 2 ? suggestion(name, names) : "");
  }
}

}  // namespace

std::optional<std::vector<std::vector<std::string>>> parseArguments(const Command::Description& command,
                                                                    std::vector<std::string> words) {
  CLI::App app;
  app.allow_extras()->allow_windows_style_options(false);
  std::vector<CLI::Option*> options(command.arguments.size());
  for (size_t i = 0; i < options.size(); ++i) options[i] = declare(app, command.arguments[i], i);
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string message = error.what();
    throw inputError("{} needs a value.", message.substr(0, message.find(':')));
  } catch (const CLI::ParseError& error) {
    throw inputError("{}.", error.what());
  }
  refuseExtras(app);
  std::vector<std::vector<std::string>> values(options.size());
  for (size_t i = 0; i < options.size(); ++i) values[i] = options[i]->results();
  return values;
}

}  // namespace framescope::cli
