// The only file that includes CLI11, which is slow to compile.
#include "cli/parse_arguments.hpp"

#include <algorithm>
#include <map>

#include <CLI/CLI.hpp>

#include "base/suggestion.hpp"

namespace framescope::cli {

namespace {

std::vector<CLI::Option*> declare(CLI::App& app, const Argument& argument, size_t index, size_t wordCount) {
  if (argument.kind == Argument::Kind::Flag) return {app.add_flag(argument.names)};
  if (argument.kind == Argument::Kind::Option) return {app.add_option(argument.names)->take_all()};
  // A list gets a slot for each word, because CLI11 would split a file named [a,b]. It also refuses PAGE|FILE as a
  // name.
  std::vector<CLI::Option*> slots(argument.repeats ? wordCount : 1);
  for (size_t i = 0; i < slots.size(); ++i) slots[i] = app.add_option(fmt::format("positional{}_{}", index, i));
  return slots;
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

std::optional<std::vector<Given>> parseArguments(const Command::Description& command, std::vector<std::string> words) {
  CLI::App app;
  app.allow_extras()->allow_windows_style_options(false);
  std::vector<std::vector<CLI::Option*>> options(command.arguments.size());
  for (size_t i = 0; i < options.size(); ++i) options[i] = declare(app, command.arguments[i], i, words.size());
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
  std::vector<Given> given;
  std::map<const CLI::Option*, std::pair<const Argument*, size_t>> ordered;
  for (size_t i = 0; i < options.size(); ++i) {
    const Argument* argument = &command.arguments[i];
    given.push_back({argument});
    for (const CLI::Option* option : options[i]) {
      if (argument->inOrder) ordered[option] = {argument, 0};
      if (!argument->inOrder) std::ranges::copy(option->results(), std::back_inserter(given.back().values));
    }
  }
  for (const CLI::Option* option : app.parse_order()) {
    if (!ordered.contains(option)) continue;
    auto& [argument, taken] = ordered[option];
    given.push_back({argument, {option->results().at(taken++)}});
  }
  return given;
}

}  // namespace framescope::cli
