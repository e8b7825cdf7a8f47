#include "base/terminal.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "base/error.hpp"
#include "base/process.hpp"
#include "base/task.hpp"
#include "base/utf8.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace framescope {

namespace {

using CodeRange = std::pair<char32_t, char32_t>;

constexpr auto kControls = std::to_array<CodeRange>(
    {{0, 0x1f}, {0x7f, 0x9f}, {0x61c, 0x61c}, {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069}});
constexpr auto kZeroWidth = std::to_array<CodeRange>(
    {{0x300, 0x36f}, {0x1ab0, 0x1aff}, {0x200b, 0x200d}, {0x20d0, 0x20ff}, {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}});
constexpr auto kDoubleWidth = std::to_array<CodeRange>({{0x1100, 0x115f},
                                                        {0x2e80, 0xa4cf},
                                                        {0xac00, 0xd7a3},
                                                        {0xf900, 0xfaff},
                                                        {0xfe30, 0xfe6f},
                                                        {0xff00, 0xff60},
                                                        {0xffe0, 0xffe6},
                                                        {0x1f300, 0x1faff},
                                                        {0x20000, 0x3fffd}});

bool within(const auto& ranges, char32_t code) {
  return std::ranges::any_of(ranges, [&](CodeRange range) { return code >= range.first && code <= range.second; });
}

std::string escapeControls(std::string_view text, bool keepLines) {
  std::string result;
  while (!text.empty()) {
    const CodePoint code = decodeUtf8(text);
    const auto number = static_cast<uint32_t>(code.value);
    if (number == '\n') {
      result += keepLines ? "\n" : "\\n";
    } else if (number == '\t') {
      result += ' ';
    } else if (code.valid && !within(kControls, code.value)) {
      result += text.substr(0, code.length);
    } else if (!keepLines || !text.starts_with("\r\n")) {
      result += code.length == 1 ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number);
    }
    text.remove_prefix(code.length);
  }
  return result;
}

/// The bytes and columns of the first character or colour sequence.
std::pair<size_t, size_t> firstGlyph(std::string_view text) {
  if (text.starts_with("\x1b[")) return {std::min(text.find('m'), text.size() - 1) + 1, 0};
  const CodePoint code = decodeUtf8(text);
  return {code.length, within(kZeroWidth, code.value) ? 0 : 1 + within(kDoubleWidth, code.value)};
}

#ifdef _WIN32
HANDLE handleOf(Stream stream) { return GetStdHandle(stream == Stream::Out ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE); }

bool takesEscapes(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) && SetConsoleOutputCP(CP_UTF8) &&
         SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int columnsOf(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  return GetConsoleScreenBufferInfo(handleOf(stream), &info) ? info.srWindow.Right - info.srWindow.Left + 1 : 0;
}
#else
int descriptorOf(Stream stream) { return stream == Stream::Out ? STDOUT_FILENO : STDERR_FILENO; }

bool takesEscapes(Stream stream) { return isatty(descriptorOf(stream)) && environmentVariable("TERM") != "dumb"; }

int columnsOf(Stream stream) {
  winsize size{};
  return ioctl(descriptorOf(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}
#endif

/// Writes to standard error in place of any status line.
void writeErr(std::string_view text, bool isStatus = false) {
  static std::mutex mutex;
  static bool statusShown = false;
  const std::lock_guard lock(mutex);
  const std::string all = (statusShown ? "\r\x1b[K" : "") + std::string(text);
  std::fwrite(all.data(), 1, all.size(), stderr);
  statusShown = isStatus;
}

void drawStatus(std::string_view text) { writeErr(truncateToWidth(text, terminalWidth(Stream::Err) - 1), true); }

}  // namespace

std::string printable(std::string_view text) { return escapeControls(text, false); }
std::string printableLines(std::string_view text) { return escapeControls(text, true); }

size_t displayWidth(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    const auto [bytes, columns] = firstGlyph(text);
    width += columns;
    text.remove_prefix(bytes);
  }
  return width;
}

std::string truncateToWidth(std::string_view text, size_t columns) {
  if (displayWidth(text) <= columns) return std::string(text);
  if (columns == 0) return {};
  size_t end = 0;
  for (size_t width = 0;;) {
    const auto [bytes, more] = firstGlyph(text.substr(end));
    width += more;
    if (width >= columns) break;
    end += bytes;
  }
  const std::string_view kept = text.substr(0, end);
  return fmt::format("{}…{}", kept, kept.find('\x1b') == std::string_view::npos ? "" : "\x1b[0m");
}

std::string padToWidth(std::string_view text, size_t columns) {
  return std::string(text) + std::string(columns - std::min(columns, displayWidth(text)), ' ');
}

bool isTerminal(Stream stream) {
  static const bool out = takesEscapes(Stream::Out);
  static const bool err = takesEscapes(Stream::Err);
  return stream == Stream::Out ? out : err;
}

size_t terminalWidth(Stream stream) {
  const int columns = columnsOf(stream);
  return columns > 0 ? columns : 100;
}

bool useColor(Stream stream) { return isTerminal(stream) && !environmentVariable("NO_COLOR"); }

std::string styled(std::string_view text, Style style, Stream stream) {
  constexpr std::array kCodes = {1, 2, 31, 32, 33, 36};
  if (!useColor(stream)) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<size_t>(style)), text);
}

void printOut(std::string_view text) {
  if (isTerminal(Stream::Out)) writeErr("");
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  // A reader such as `head` has had enough. The job still finishes, so its files and exit status are right.
  if (errno != EPIPE) throw inputError("cannot write to standard output: {}", std::strerror(errno));
}

void warn(std::string_view text) {
  writeErr(fmt::format("{} {}\n", styled("warning:", Style::Yellow, Stream::Err), printableLines(text)));
}

void note(std::string_view text) { writeErr(printableLines(text) + "\n"); }

void Progress::stage(std::string_view name) {
  if (Task* task = Task::current()) return task->setStage(name);
  if (stage_ == printable(name)) return;
  stage_ = printable(name);
  drawn_ = {};
  if (isTerminal(Stream::Err)) {
    drawStatus(stage_);
  } else {
    writeErr(stage_ + "\n");
  }
}

void Progress::update(std::string_view detail) {
  if (Task* task = Task::current()) return task->setDetail(detail);
  const auto now = std::chrono::steady_clock::now();
  if (!isTerminal(Stream::Err) || now - drawn_ < std::chrono::milliseconds(80)) return;
  drawn_ = now;
  drawStatus(stage_ + "  " + styled(printable(detail), Style::Dim, Stream::Err));
}

void Progress::update(size_t done, size_t total) {
  constexpr size_t kCells = 20;
  std::string bar;
  for (size_t cell = 0; cell < kCells; ++cell) bar += cell * total < done * kCells ? "█" : "░";
  update(fmt::format("{} {}/{}", bar, done, total));
}

void Progress::finish() {
  if (!stage_.empty()) writeErr("");
  stage_.clear();
}

}  // namespace framescope
