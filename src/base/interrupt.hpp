#pragma once

#include <chrono>

namespace framescope {

/// Makes SIGINT, SIGTERM and SIGHUP set a flag, so that destructors clean up; a third signal ends the program at once.
/// Also makes writing to a closed pipe an error instead of a signal.
void catchInterrupts();

bool interrupted();
/// Throws Error(Interrupted) once a signal has come. Every wait and every long loop calls it.
void throwIfInterrupted();
/// Lets the program finish what it must after a signal. A further signal interrupts that too.
void finishDespiteInterrupt();
/// A sleep that a signal ends, by throwing.
void sleepFor(std::chrono::milliseconds duration);

}  // namespace framescope
