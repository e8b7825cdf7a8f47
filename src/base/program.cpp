#include "base/program.hpp"

#include <algorithm>
#include <cctype>

#include "base/files.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace framescope {

namespace {

std::string quotedForShell(const std::string& word) {
  std::string result = "'";
  for (const char letter : word) result += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return result + "'";
}

/// As CommandLineToArgvW reads it: backslashes are doubled only before a quotation mark.
std::string quotedForWindows(const std::string& word) {
  std::string result = "\"";
  size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') result.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    result += letter;
  }
  return result.append(backslashes, '\\') + "\"";
}

}  // namespace

std::filesystem::path ownProgram() {
#if defined(_WIN32)
  std::wstring path(1 << 15, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
#elif defined(__APPLE__)
  std::string path(1 << 12, '\0');
  auto size = static_cast<uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

std::vector<std::string> ownArguments(int argc, [[maybe_unused]] char** argv) {
#ifdef _WIN32
  // argv is in the local code page, which lacks most letters.
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> arguments;
  for (int index = 1; index < argc; ++index) arguments.push_back(pathText(words[index]));
  LocalFree(words);
  return arguments;
#else
  return {argv + 1, argv + argc};
#endif
}

std::string commandLineText(const std::vector<std::string>& words, System system) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("-_=,./:+@").find(letter) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::ranges::all_of(word, isPlain)) {
      line += word;
    } else {
      line += system == System::Windows ? quotedForWindows(word) : quotedForShell(word);
    }
  }
  return line;
}

}  // namespace framescope
