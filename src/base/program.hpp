#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/process.hpp"

// This running program, and command lines.
namespace framescope {

/// Our own executable, with links followed.
std::filesystem::path ownProgram();

/// The arguments after the program's name, as UTF-8 on every system.
std::vector<std::string> ownArguments(int argc, char** argv);

/// The words as one line that a POSIX shell, or a Windows program, splits into them again.
std::string commandLineText(const std::vector<std::string>& words, System system = kSystem);

}  // namespace framescope
