#pragma once

#include <concepts>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "query/reply.hpp"

namespace framescope::query {

/// The most that an option in seconds takes.
constexpr double kSecondsInDay = 86'400;

/// A positional, an option or a flag.
struct Argument {
  enum class Kind { Positional, Option, Flag };
  enum class Type { Text, Integer, Number };

  Kind kind = Kind::Option;
  Type type = Type::Text;
  /// "PAGE", "--frames" or "-o,--output".
  std::string names;
  std::string valueName;
  std::string help;
  std::string defaultText;
  std::string environmentName;
  std::vector<std::string> choices;
  double least = std::numeric_limits<double>::lowest();
  double most = std::numeric_limits<double>::max();
  bool isRequired = false;
  bool repeats = false;
  /// Whether its values and those of other such options are to be taken in the order in which they were given.
  bool inOrder = false;
  /// It names a text file, which a caller with no files may give as text.
  bool namesText = false;
  /// It can start any program, so only whoever starts framescope may give it.
  bool startsPrograms = false;
  /// See `unattended` and `writes`.
  std::string unattendedValue;
  std::string scratchName;
  /// Takes text that has passed the checks above.
  std::function<void(const std::string&)> store;

  /// Checks and stores what was given for it. With nothing, it looks to the environment.
  void take(std::vector<std::string> values) const;

  Argument& required(bool value = true);
  Argument& range(double low, double high);
  Argument& atLeast(double low) { return range(low, most); }
  /// A variable that gives the value when the command line does not.
  Argument& environment(std::string name);
  /// The default where nobody is there to press Ctrl-C.
  Argument& unattended(std::string value);
  /// For an output that is written even if it is not named. It gets this name in Reply::scratch, where there is one.
  Argument& writes(std::string name);

  /// "--output" for "-o,--output".
  std::string longName() const { return names.substr(names.rfind(',') + 1); }
};

/// One thing that a user can ask, for any front end. commands/NAME.cpp defines `void NAMECommand(Command&)`, which says
/// what the request's parameters are and how it is answered; commands/info.cpp is the smallest. The build finds it.
/// While it runs under a Task, its progress goes there and it can be cancelled (base/task.hpp).
///
/// A target is a string, a path, an integer or a double; an optional of one; or a vector, which makes it repeat.
class Command {
 public:
  struct Example {
    std::string line;
    std::string purpose;
  };
  struct Description {
    std::string name;
    std::string summary;
    std::string details;
    std::vector<Example> examples;
    std::deque<Argument> arguments;
    std::function<ExitStatus(const Reply&)> action;
  };

  explicit Command(std::string name) { description_.name = std::move(name); }
  const Description& description() const { return description_; }

  /// Storage for targets, which lives as long as the command.
  template <typename T>
  T& settings() {
    auto value = std::make_shared<T>();
    settings_.push_back(value);
    return *value;
  }

  Command& summary(std::string text);
  /// A paragraph for the command's own --help.
  Command& details(std::string text);
  /// `line` is what follows "framescope ".
  Command& example(std::string line, std::string purpose = {});
  void run(std::function<ExitStatus(const Reply&)> action);

  /// Required, unless `.required(false)` follows.
  template <typename T>
  Argument& positional(std::string name, T& target, std::string help) {
    return bind(add(Argument::Kind::Positional, std::move(name), {}, std::move(help)), target).required();
  }

  /// --help shows the target's present value as the default, unless it is zero or empty.
  template <typename T>
  Argument& option(std::string names, std::string valueName, T& target, std::string help) {
    Argument& argument = add(Argument::Kind::Option, std::move(names), std::move(valueName), std::move(help));
    if constexpr (std::is_arithmetic_v<T>) {
      if (target != 0) argument.defaultText = fmt::format("{}", target);
    } else if constexpr (std::constructible_from<std::filesystem::path, T>) {
      argument.defaultText = pathText(target);
    }
    return bind(argument, target);
  }

  /// For a value that `store` reads for itself. It may throw Error(BadInput).
  Argument& parsedOption(std::string names, std::string valueName, std::string help,
                         std::function<void(const std::string&)> store);

  Argument& flag(std::string names, bool& target, std::string help);

  Argument& choice(std::string names, std::string& target, std::vector<std::string> choices, std::string help);

  /// One of several words, each standing for a value, such as an enum's.
  template <typename T>
  Argument& choice(std::string names, T& target, std::vector<std::pair<std::string, std::type_identity_t<T>>> choices,
                   std::string help) {
    Argument& argument = add(Argument::Kind::Option, std::move(names), {}, std::move(help));
    for (const auto& [word, value] : choices) {
      argument.choices.push_back(word);
      if (value == target) argument.defaultText = word;
    }
    argument.store = [&target, choices = std::move(choices)](const std::string& text) {
      for (const auto& [word, value] : choices) {
        if (word == text) target = value;
      }
    };
    return argument;
  }

 private:
  Argument& add(Argument::Kind kind, std::string names, std::string valueName, std::string help);

  template <typename T>
  static T convert(const std::string& text) {
    if constexpr (std::same_as<T, std::filesystem::path>) {
      return pathFromText(text);
    } else if constexpr (std::integral<T>) {
      return static_cast<T>(std::stoll(text));
    } else if constexpr (std::floating_point<T>) {
      return static_cast<T>(std::stod(text));
    } else {
      return text;
    }
  }

  template <typename T, typename Store>
  static Argument& bindValue(Argument& argument, Store store) {
    static_assert(!std::same_as<T, bool>, "use flag()");
    if constexpr (std::integral<T>) {
      argument.type = Argument::Type::Integer;
      argument.range(std::numeric_limits<T>::min(), static_cast<double>(std::numeric_limits<T>::max()));
    } else if constexpr (std::floating_point<T>) {
      argument.type = Argument::Type::Number;
    }
    argument.store = [store](const std::string& text) { store(convert<T>(text)); };
    return argument;
  }

  template <typename T>
  static Argument& bind(Argument& argument, T& target) {
    return bindValue<T>(argument, [&target](T value) { target = std::move(value); });
  }
  template <typename T>
  static Argument& bind(Argument& argument, std::optional<T>& target) {
    return bindValue<T>(argument, [&target](T value) { target = std::move(value); });
  }
  template <typename T>
  static Argument& bind(Argument& argument, std::vector<T>& target) {
    argument.repeats = true;
    return bindValue<T>(argument, [&target](T value) { target.push_back(std::move(value)); });
  }

  Description description_;
  std::vector<std::shared_ptr<void>> settings_;
};

/// Every command, described. Generated from the file names in commands/.
std::vector<Command> allCommands();

}  // namespace framescope::query
