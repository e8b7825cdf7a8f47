// Uses the Windows forms of src/base as the program does, and prints what comes of it. It is its own child.
#include <windows.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/program.hpp"
#include "base/terminal.hpp"

namespace {

using namespace framescope;
using namespace std::chrono_literals;

/// Tells its arguments and a variable, then echoes one message as a browser's DevTools pipes would.
int child(const std::vector<std::string>& arguments) {
  for (size_t index = 1; index + 1 < arguments.size(); ++index) printOut("argument " + arguments[index] + "\n");
  printOut("variable " + environmentVariable("GREETING").value_or("unset") + "\n");
  const std::string& pipes = arguments.back();
  const auto handleAfter = [&](char mark) { return ULongToHandle(std::stoul(pipes.substr(pipes.find(mark) + 1))); };
  char message[64];
  DWORD size = 0;
  ReadFile(handleAfter('='), message, sizeof message, &size, nullptr);
  WriteFile(handleAfter(','), message, size, &size, nullptr);
  return 7;
}

/// `launcher`, if not empty, starts the child.
void parent(const std::string& word, const std::string& launcher) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.path() / pathFromText(word + ".txt");
  writeFile(file, asBytes("old"));
  writeFile(file, asBytes("new"));
  printOut(fmt::format("file {} {}\n", pathText(file.filename()), readTextFile(file)));

  const std::filesystem::path log = folder.path() / "log";
  Process process({.executable = launcher.empty() ? findProgram(ownProgram().replace_extension()).value_or("")
                                                  : pathFromText(launcher),
                   .arguments = {"--child", word, R"(a "b" c\)", ""},
                   .environment = {{"greeting", word}, {"FRAMESCOPE_BROWSER", pathText(ownProgram())}},
                   .logFile = log,
                   .devToolsPipes = true});
  std::string_view unsent = "ping";
  std::string received;
  while (process.exchange(unsent, received, 1s)) continue;
  const int status = process.wait(30s).value_or(-1);
  printOut(fmt::format("echo {}\nstatus {}\n{}", received, status, readTextFile(log)));
}

}  // namespace

int main(int argc, char** argv) {
  catchInterrupts();
  std::vector<std::string> arguments = ownArguments(argc, argv);
  std::erase(arguments, "--disable-gpu-sandbox");
  if (arguments.at(0) == "--child") return child(arguments);
  parent(arguments[0], arguments.size() > 1 ? arguments[1] : "");
}
