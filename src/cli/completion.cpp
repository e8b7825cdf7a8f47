#include "cli/completion.hpp"

#include <sstream>

#include <fmt/ranges.h>

namespace framescope::cli {
namespace {

/// "-o" and "--output". None for a positional.
std::vector<std::string> spellingsOf(const Argument& argument) {
  std::vector<std::string> spellings;
  std::istringstream names(argument.kind == Argument::Kind::Positional ? "" : argument.names);
  for (std::string name; std::getline(names, name, ',');) spellings.push_back(name);
  return spellings;
}

/// In single quotes, as all three shells read them. `special` are the characters that need a backslash inside.
std::string shellWord(std::string_view text, std::string_view special = {}) {
  std::string word = "'";
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) word += '\\';
    word += character == '\'' ? std::string("'\\''") : std::string(1, character);
  }
  return word + "'";
}

}  // namespace

std::string bashCompletion(const std::vector<Command>& commands) {
  std::string names, cases;
  for (const Command& command : commands) {
    const std::string& name = command.description().name;
    names += " " + name;
    std::string options = "--help";
    for (const Argument& argument : command.description().arguments) {
      for (const std::string& spelling : spellingsOf(argument)) {
        options += " " + spelling;
        if (!argument.choices.empty())
          cases += fmt::format("    {}:{}:*) words='{}' ;;\n", name, spelling, fmt::join(argument.choices, " "));
      }
      if (argument.kind == Argument::Kind::Positional && !argument.choices.empty())
        cases += fmt::format("    {0}:{0}:*) words='{1}' ;;\n", name, fmt::join(argument.choices, " "));
    }
    cases += fmt::format("    {}:*:-*) words='{}' ;;\n", name, options);
  }
  return fmt::format(R"sh(_framescope() {{
  local words=
  case "${{COMP_WORDS[1]}}:$3:$2" in
{}  esac
  [ "$COMP_CWORD" -eq 1 ] && words='--help --version{}'
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _framescope framescope
)sh",
                     cases, names);
}

std::string zshCompletion(const std::vector<Command>& commands) {
  std::string names, cases;
  for (const Command& command : commands) {
    const Command::Description& description = command.description();
    names += fmt::format("    {}\n", shellWord(description.name + ":" + description.summary));
    cases += fmt::format("  {}) _arguments '--help[Print help]'", description.name);
    for (const Argument& argument : description.arguments) {
      const std::string words = argument.type == Argument::Type::Text ? "_files" : " ";
      const std::string value =
          ": :" + (argument.choices.empty() ? words : fmt::format("({})", fmt::join(argument.choices, " ")));
      if (argument.kind == Argument::Kind::Positional) cases += " " + shellWord((argument.repeats ? "*" : "") + value);
      for (const std::string& spelling : spellingsOf(argument)) {
        cases +=
            fmt::format(" \\\n    '{}{}['{}{}", argument.repeats ? "*" : "", spelling, shellWord(argument.help, "[]"),
                        shellWord("]" + (argument.kind == Argument::Kind::Flag ? "" : value)));
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(R"sh(#compdef framescope
if (( CURRENT == 2 )); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string fishCompletion(const std::vector<Command>& commands) {
  std::string script;
  for (const Command& command : commands) {
    const Command::Description& description = command.description();
    script += fmt::format("complete -c framescope -n __fish_use_subcommand -f -a {} -d {}\n", description.name,
                          shellWord(description.summary));
    for (const Argument& argument : description.arguments) {
      if (argument.kind == Argument::Kind::Positional && argument.choices.empty()) continue;
      script += fmt::format("complete -c framescope -n '__fish_seen_subcommand_from {}'", description.name);
      for (const std::string& spelling : spellingsOf(argument))
        script += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
      if (argument.kind == Argument::Kind::Option) script += " -r";
      if (!argument.choices.empty()) script += fmt::format(" -f -a '{}'", fmt::join(argument.choices, " "));
      script += fmt::format(" -d {}\n", shellWord(argument.help));
    }
  }
  return script;
}

}  // namespace framescope::cli
