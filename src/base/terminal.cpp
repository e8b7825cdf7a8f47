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

size_t readInput(char* buffer, size_t room) {
  DWORD size = 0;
  ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer, static_cast<DWORD>(room), &size, nullptr);
  return size;
}
#else
size_t readInput(char* buffer, size_t room) {
  ssize_t size = 0;
  while ((size = read(STDIN_FILENO, buffer, room)) < 0 && errno == EINTR) continue;
  return std::max<ssize_t>(size, 0);
}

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

}  // namespace

std::string printable(std::string_view text) { return escapeControls(text, false); }
std::string printableLines(std::string_view text) { return escapeControls(text, true); }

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
  const bool readerLeft = errno == EPIPE || (kSystem == System::Windows && errno == EINVAL);
  if (!readerLeft) throw inputError("cannot write to standard output: {}", std::strerror(errno));
}

std::string readIn() {
  std::string text(1 << 16, '\0');
  text.resize(readInput(text.data(), text.size()));
  return text;
}

void warn(std::string_view text) {
  if (Task* task = Task::current()) task->addWarning(text);
  writeErr(fmt::format("{} {}\n", styled("warning:", Style::Yellow, Stream::Err), printableLines(text)));
}

void note(std::string_view text) { writeErr(printableLines(text) + "\n"); }

void showStatus(std::string_view text) { writeErr(text, !text.empty()); }

}  // namespace framescope
