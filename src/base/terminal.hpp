#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

namespace framescope {

enum class Stream { Out, Err };
enum class Style { Bold, Dim, Red, Green, Yellow, Cyan };

/// Text that cannot drive a terminal: control characters (line ends too), direction overrides and invalid UTF-8 are
/// written as escapes, and a tab as a space. For everything that comes from a page or a capture.
std::string printable(std::string_view text);
/// The same, but keeps line ends.
std::string printableLines(std::string_view text);

/// The columns that printable UTF-8 text takes. Colour sequences take none.
size_t displayWidth(std::string_view text);
/// At most `columns` wide, ending in an ellipsis if cut.
std::string truncateToWidth(std::string_view text, size_t columns);
/// Filled with spaces on the right to at least `columns`.
std::string padToWidth(std::string_view text, size_t columns);

bool isTerminal(Stream stream);
/// 100 where the stream is not a terminal.
size_t terminalWidth(Stream stream = Stream::Out);
/// On a terminal, unless NO_COLOR is set.
bool useColor(Stream stream = Stream::Out);
/// Plain where useColor is false.
std::string styled(std::string_view text, Style style, Stream stream = Stream::Out);

/// Writes to standard output as is, clearing any progress line first. Throws if it cannot be written.
void printOut(std::string_view text);
/// Waits for more of standard input, and is empty at its end. It holds no lock, so the program may exit meanwhile.
std::string readIn();

/// A line on standard error, made printable. A Task keeps its warnings too.
void warn(std::string_view text);
void note(std::string_view text);
/// Replaces the status line, which the next thing that is written clears. Empty text clears it now.
void showStatus(std::string_view text);

/// A status line on standard error: redrawn in place on a terminal, and otherwise one line for each stage.
class Progress {
 public:
  Progress() = default;
  explicit Progress(std::string_view name) { stage(name); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { finish(); }

  void stage(std::string_view name);
  /// Shown after the stage's name, on a terminal only. Cheap to call often.
  void update(std::string_view detail);
  void update(size_t done, size_t total);
  /// Clears the line.
  void finish();

 private:
  std::string stage_;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace framescope
