#include "mcp/tools.hpp"

#include <algorithm>
#include <cctype>

#include "base/json.hpp"
#include "base/suggestion.hpp"

namespace framescope::mcp {
namespace {

using query::Argument;
using Description = query::Command::Description;

constexpr const char* kAsText = "-text";

std::string parameterName(const Argument& argument) {
  if (argument.kind != Argument::Kind::Positional) return argument.longName().substr(2);
  std::string name = argument.names;
  if (name.starts_with("PAGE") || name.starts_with("FILE")) return "input";
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return name;
}

Json schemaOf(const Argument& argument) {
  // Limits that large come from the type, and say nothing.
  constexpr double kLargestStated = 1e9;
  Json schema{{"type", argument.kind == Argument::Kind::Flag      ? "boolean"
                       : argument.type == Argument::Type::Integer ? "integer"
                       : argument.type == Argument::Type::Number  ? "number"
                                                                  : "string"}};
  if (!argument.choices.empty()) schema["enum"] = argument.choices;
  if (argument.least > -kLargestStated) schema["minimum"] = argument.least;
  if (argument.most < kLargestStated) schema["maximum"] = argument.most;
  if (argument.repeats) schema = {{"type", "array"}, {"items", schema}};
  std::string help = argument.help;
  const std::string usual = !argument.scratchName.empty()       ? "a temporary file"
                            : !argument.unattendedValue.empty() ? argument.unattendedValue
                                                                : argument.defaultText;
  if (!usual.empty()) help = fmt::format("{} (default: {})", help.substr(0, help.find(" (default:")), usual);
  schema["description"] = argument.valueName.empty() ? help : argument.valueName + ": " + help;
  return schema;
}

std::string wordFor(const Argument& argument, const std::string& name, const Json& value) {
  const bool isFlag = argument.kind == Argument::Kind::Flag;
  if (isFlag && !value.is_boolean()) throw inputError("{} takes true or false.", name);
  if (!isFlag && !value.is_string() && !value.is_number())
    throw inputError("{} takes a single {}.", name, argument.type == Argument::Type::Text ? "string" : "number");
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  std::string word = value.is_string() ? value.get<std::string>() : toText(value);
  if (word.find('\0') != std::string::npos) throw inputError("{} holds a null character.", name);
  return word;
}

std::vector<std::string> wordsFor(const Argument& argument, const std::string& name, const Json& value) {
  if (!argument.repeats || !value.is_array()) return {wordFor(argument, name, value)};
  std::vector<std::string> words;
  for (const Json& each : value) words.push_back(wordFor(argument, name, each));
  return words;
}

const Argument& findParameter(const Description& command, const std::string& name) {
  std::vector<std::string> known;
  for (const Argument& argument : command.arguments) {
    const std::string& own = known.emplace_back(parameterName(argument));
    if (own == name && argument.startsPrograms)
      throw inputError("{0} can start any program, so a call cannot set it. Give --{0} to `framescope mcp`.", name);
    if (own == name || (argument.namesText && own + kAsText == name)) return argument;
  }
  throw inputError("{} has no parameter '{}'.{}", command.name, name, suggestion(name, known));
}

/// Its messages then name the parameter as the caller knows it.
void give(Argument argument, std::vector<std::string> words) {
  argument.names = parameterName(argument);
  argument.take(std::move(words));
}

}  // namespace

Json describeTool(const Description& command) {
  Json properties = Json::object(), required = Json::array();
  for (const Argument& argument : command.arguments) {
    if (argument.startsPrograms) continue;
    const std::string name = parameterName(argument);
    properties[name] = schemaOf(argument);
    if (argument.isRequired && argument.scratchName.empty()) required.push_back(name);
    if (!argument.namesText) continue;
    properties[name + kAsText] = {{"type", "string"},
                                  {"description", fmt::format("The whole text, in place of a file for {}", name)}};
  }
  return {{"name", command.name},
          {"description", command.summary + (command.details.empty() ? "." : ". " + command.details)},
          {"inputSchema",
           {{"type", "object"}, {"properties", properties}, {"required", required}, {"additionalProperties", false}}}};
}

void applyCall(const Description& command, const Json& arguments, const Defaults& defaults,
               const std::filesystem::path& scratch, const std::filesystem::path& texts) {
  std::vector<const Argument*> given;
  // In the call's own order, which is that of its steps.
  for (const auto& entry : arguments.items()) {
    if (entry.value().is_null()) continue;
    const std::string& name = entry.key();
    const Argument& argument = findParameter(command, name);
    const std::string own = parameterName(argument);
    if (std::ranges::count(given, &argument) > 0) throw inputError("give {0} or {0}{1}, not both.", own, kAsText);
    given.push_back(&argument);
    std::vector<std::string> words = wordsFor(argument, name, entry.value());
    if (name != own) writeFile(texts / name, asBytes(std::exchange(words[0], pathText(texts / name))));
    give(argument, words);
  }
  for (const Argument& argument : command.arguments) {
    if (std::ranges::count(given, &argument) > 0) continue;
    std::vector<std::string> words;
    if (defaults.contains(argument.longName())) words = defaults.at(argument.longName());
    if (!argument.unattendedValue.empty()) words = {argument.unattendedValue};
    if (!argument.scratchName.empty()) words = {pathText(scratch / argument.scratchName)};
    give(argument, words);
  }
}

}  // namespace framescope::mcp
