#include "cli/command.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <fmt/ranges.h>

#include "base/assets.hpp"
#include "base/process.hpp"
#include "base/terminal.hpp"
#include "cli/help.hpp"
#include "cli/parse_arguments.hpp"

namespace framescope::cli {

namespace {

void checkNumber(const Argument& argument, const std::string& name, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !(std::isnormal(value) || value == 0)) {
    throw inputError("{} takes a number, not '{}'.", name, text);
  }
  if (value < argument.least) throw inputError("{} must be at least {}, not {}.", name, argument.least, text);
  if (value > argument.most) throw inputError("{} must be at most {}, not {}.", name, argument.most, text);
  if (argument.type != Argument::Type::Integer) return;
  int64_t whole = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (parsed.ptr != end || parsed.ec != std::errc()) throw inputError("{} takes a whole number, not '{}'.", name, text);
}

void storeValues(const Argument& argument, std::vector<std::string> values) {
  std::string name = argument.names.substr(argument.names.rfind(',') + 1);
  if (values.empty() && !argument.environmentName.empty()) {
    if (const auto value = environmentVariable(argument.environmentName.c_str())) {
      values = {*value};
      name = argument.environmentName;
    }
  }
  if (values.empty() && argument.isRequired) throw inputError("{} is required.", name);
  if (values.size() > 1 && !argument.repeats) values = {values.back()};
  for (const std::string& value : values) {
    if (!argument.choices.empty() && std::ranges::count(argument.choices, value) == 0) {
      throw inputError("{} must be one of {}, not '{}'.", name, fmt::join(argument.choices, ", "), value);
    }
    if (argument.type != Argument::Type::Text) checkNumber(argument, name, value);
    argument.store(value);
  }
}

const Command::Description& findCommand(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.description().name == name) return command.description();
    names.push_back(command.description().name);
  }
  const bool looksLikePage = name.find_first_of("./:") != std::string::npos;
  throw inputError("unknown command '{}'.{} See 'framescope --help'.", name,
                   looksLikePage ? fmt::format(" Did you mean 'profile {}'?", name) : suggestion(name, names));
}

/// False if the words ask for help instead.
bool applyArguments(const Command::Description& command, std::vector<std::string> words) {
  try {
    const auto values = parseArguments(command, std::move(words));
    if (!values) return false;
    for (size_t i = 0; i < values->size(); ++i) storeValues(command.arguments[i], (*values)[i]);
    return true;
  } catch (const Error& error) {
    throw inputError("{} See 'framescope {} --help'.", error.what(), command.name);
  }
}

}  // namespace

Argument& Argument::required(bool value) {
  isRequired = value;
  return *this;
}

Argument& Argument::range(double low, double high) {
  least = low;
  most = high;
  return *this;
}

Argument& Argument::environment(std::string name) {
  environmentName = std::move(name);
  return *this;
}

Command& Command::summary(std::string text) {
  description_.summary = std::move(text);
  return *this;
}

Command& Command::details(std::string text) {
  description_.details = std::move(text);
  return *this;
}

Command& Command::example(std::string line, std::string purpose) {
  description_.examples.push_back({std::move(line), std::move(purpose)});
  return *this;
}

void Command::run(std::function<ExitStatus()> action) { description_.action = std::move(action); }

Argument& Command::flag(std::string names, bool& target, std::string help) {
  Argument& argument = add(Argument::Kind::Flag, std::move(names), {}, std::move(help));
  argument.store = [&target](const std::string& text) { target = text != "false" && text != "0"; };
  return argument;
}

Argument& Command::choice(std::string names, std::string& target, std::vector<std::string> choices, std::string help) {
  Argument& argument = option(std::move(names), {}, target, std::move(help));
  argument.choices = std::move(choices);
  return argument;
}

Argument& Command::add(Argument::Kind kind, std::string names, std::string valueName, std::string help) {
  return description_.arguments.emplace_back(
      Argument{.kind = kind, .names = std::move(names), .valueName = std::move(valueName), .help = std::move(help)});
}

ExitStatus runCommandLine(const std::vector<Command>& commands, const std::vector<std::string>& arguments) {
  if (arguments.empty()) {
    std::fputs(programHelp(commands).c_str(), stderr);
    return ExitStatus::BadInput;
  }
  const std::string& first = arguments.front();
  if (first == "--version" || first == "-V") {
    printOut(fmt::format("framescope {}\n", version()));
  } else if (first == "--help" || first == "-h" || first == "help") {
    printOut(arguments.size() > 1 ? commandHelp(findCommand(commands, arguments[1])) : programHelp(commands));
  } else {
    const Command::Description& command = findCommand(commands, first);
    if (applyArguments(command, {arguments.begin() + 1, arguments.end()})) return command.action();
    printOut(commandHelp(command));
  }
  return ExitStatus::Done;
}

}  // namespace framescope::cli
