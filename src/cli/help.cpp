#include "cli/help.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "base/terminal.hpp"
#include "report/wrapped_text.hpp"

namespace framescope::cli {

namespace {

using HelpRows = std::vector<std::pair<std::string, std::string>>;

/// In the order of a working day. Commands not listed follow.
constexpr auto kMainCommands = std::to_array<std::string_view>(
    {"profile", "capture", "view", "info", "events", "replay", "time", "analyze", "shader", "compare", "check"});

/// Wraps text that starts at column `indent`.
std::string wrapHelp(const std::string& text, size_t indent) {
  return report::wrappedText(text, indent, std::clamp<size_t>(terminalWidth(), 60, 110) - 1) + "\n";
}

std::string helpHeading(std::string_view title) { return fmt::format("\n{}\n", styled(title, Style::Bold)); }

std::string helpSection(std::string_view title, const HelpRows& rows) {
  if (rows.empty()) return {};
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size() <= 26 ? row.first.size() : 0);
  std::string text = helpHeading(title);
  for (const auto& [name, help] : rows) {
    const std::string gap = name.size() > width ? "\n" + std::string(width + 4, ' ') : "  ";
    text += fmt::format("  {}{}{}", padToWidth(name, width), gap, wrapHelp(help, width + 4));
  }
  return text;
}

std::string exampleSection(const std::vector<Command::Example>& examples) {
  std::string text = examples.empty() ? "" : helpHeading("Examples:");
  for (const auto& [line, purpose] : examples) {
    if (!purpose.empty()) text += fmt::format("  {}\n", styled("# " + purpose, Style::Dim));
    text += fmt::format("  framescope {}\n", line);
  }
  return text;
}

std::string synopsisOf(const Argument& argument) {
  std::string text = argument.names;
  if (const size_t comma = text.find(','); comma != std::string::npos) text.insert(comma + 1, " ");
  if (!argument.choices.empty()) text += fmt::format(" {}", fmt::join(argument.choices, "|"));
  if (!argument.valueName.empty()) text += " " + argument.valueName;
  return text + (argument.repeats && argument.kind == Argument::Kind::Positional ? "..." : "");
}

std::string explanationOf(const Argument& argument) {
  std::vector<std::string> remarks;
  if (argument.kind == Argument::Kind::Option && argument.isRequired) remarks.emplace_back("required");
  if (argument.kind == Argument::Kind::Option && argument.repeats) remarks.emplace_back("repeatable");
  if (!argument.isRequired && !argument.defaultText.empty()) remarks.push_back("default: " + argument.defaultText);
  if (!argument.environmentName.empty()) remarks.push_back("or set " + argument.environmentName);
  return remarks.empty() ? argument.help : fmt::format("{} ({})", argument.help, fmt::join(remarks, "; "));
}

}  // namespace

std::string programHelp(const std::vector<Command>& commands) {
  std::vector<const Command::Description*> ordered(commands.size());
  std::ranges::transform(commands, ordered.begin(), [](const Command& command) { return &command.description(); });
  std::ranges::stable_sort(ordered, {}, [](auto* command) { return std::ranges::find(kMainCommands, command->name); });
  HelpRows rows;
  std::vector<Command::Example> examples;
  for (const auto* command : ordered) {
    rows.emplace_back(command->name, command->summary);
    if (!command->examples.empty() && examples.size() < 5) examples.push_back(command->examples.front());
  }
  return "framescope finds why a WebGPU or WebGL page is slow.\n\nUsage: framescope COMMAND [options]\n" +
         helpSection("Commands:", rows) + exampleSection(examples) +
         "\n'framescope COMMAND --help' describes a command, and 'framescope --version' prints the version.\n"
         "Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 browser or GPU failure.\n";
}

std::string commandHelp(const Command::Description& command) {
  std::string usage = "framescope " + command.name;
  HelpRows positionals;
  HelpRows options;
  for (const Argument& argument : command.arguments) {
    const bool positional = argument.kind == Argument::Kind::Positional;
    const std::string synopsis = synopsisOf(argument);
    (positional ? positionals : options).emplace_back(synopsis, explanationOf(argument));
    if (argument.isRequired)
      usage += " " + synopsis.substr(synopsis.find(", ") == std::string::npos ? 0 : synopsis.find(", ") + 2);
    if (positional && !argument.isRequired) usage += fmt::format(" [{}]", synopsis);
  }
  options.emplace_back("-h, --help", "Print this help");
  return fmt::format("{}\nUsage: {} [options]\n{}", wrapHelp(command.summary, 0), usage,
                     command.details.empty() ? "" : "\n" + wrapHelp(command.details, 0)) +
         helpSection("Arguments:", positionals) + helpSection("Options:", options) + exampleSection(command.examples);
}

}  // namespace framescope::cli
