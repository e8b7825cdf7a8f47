#pragma once

#include <filesystem>

#include "capture/capture.hpp"

namespace framescope::capture {

/// Checks every chunk and reads the calls. Blobs stay in the file, which is kept open while any of them lives.
/// A file that is cut off gives what is whole. One that is foreign, newer, damaged or past a limit throws
/// Error(BadInput).
Capture readCapture(const std::filesystem::path& path);

/// The same for a file that this program has just written: its resources' bytes are checked only when they are read.
Capture readOwnCapture(const std::filesystem::path& path);

/// Whether the file begins as a capture does.
bool isCaptureFile(const std::filesystem::path& path);

}  // namespace framescope::capture
