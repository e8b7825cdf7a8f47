#include <cstdio>
#include <new>

#include "base/interrupt.hpp"
#include "base/program.hpp"
#include "base/terminal.hpp"
#include "cli/command.hpp"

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
    const ExitStatus status = cli::runCommandLine(cli::allCommands(), ownArguments(argc, argv));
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
