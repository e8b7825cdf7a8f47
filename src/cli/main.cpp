#include <cstdio>
#include <new>

#include "base/interrupt.hpp"
#include "base/program.hpp"
#include "base/terminal.hpp"
#include "cli/command_line.hpp"

namespace {

int fail(framescope::ExitStatus status, std::string_view message) {
  // Whatever broke after a signal, the signal is the cause.
  const bool interrupted = framescope::interrupted();
  framescope::note(fmt::format("framescope: {}", interrupted ? "interrupted" : message));
  return static_cast<int>(interrupted ? framescope::ExitStatus::Interrupted : status);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace framescope;
  catchInterrupts();
  try {
    cli::Reply reply{printOut};
    const ExitStatus status = cli::runCommandLine(cli::commandsOfProgram(reply), ownArguments(argc, argv), reply);
    printOut("");
    return static_cast<int>(status);
  } catch (const Error& error) {
    return fail(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitStatus::BadInput, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitStatus::BadInput, fmt::format("unexpected failure: {}", error.what()));
  }
}
