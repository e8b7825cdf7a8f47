#include "query/command.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/ranges.h>

#include "base/process.hpp"

namespace framescope::query {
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

}  // namespace

void Argument::take(std::vector<std::string> values) const {
  std::string name = longName();
  if (values.empty() && !environmentName.empty()) {
    if (const auto value = environmentVariable(environmentName.c_str())) {
      values = {*value};
      name = environmentName;
    }
  }
  if (values.empty() && isRequired) throw inputError("{} is required.", name);
  if (values.size() > 1 && !repeats) values = {values.back()};
  for (const std::string& value : values) {
    if (!choices.empty() && std::ranges::count(choices, value) == 0) {
      throw inputError("{} must be one of {}, not '{}'.", name, fmt::join(choices, ", "), value);
    }
    if (type != Type::Text) checkNumber(*this, name, value);
    store(value);
  }
}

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

Argument& Argument::unattended(std::string value) {
  unattendedValue = std::move(value);
  return *this;
}

Argument& Argument::writes(std::string name) {
  scratchName = std::move(name);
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

void Command::run(std::function<ExitStatus(const Reply&)> action) { description_.action = std::move(action); }

Argument& Command::parsedOption(std::string names, std::string valueName, std::string help,
                                std::function<void(const std::string&)> store) {
  Argument& argument = add(Argument::Kind::Option, std::move(names), std::move(valueName), std::move(help));
  argument.store = std::move(store);
  return argument;
}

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

}  // namespace framescope::query
