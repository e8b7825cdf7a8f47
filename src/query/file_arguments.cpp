#include "query/file_arguments.hpp"

#include "base/error.hpp"
#include "capture/reader.hpp"

namespace framescope::query {

bool namesCapture(const std::filesystem::path& input) {
  return input.extension() == ".fscope" || capture::isCaptureFile(input);
}

void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output) {
  std::error_code ignored;
  if (std::filesystem::equivalent(input, output, ignored)) {
    throw inputError("{} is the input, and writing there would destroy it. Choose another name", pathText(output));
  }
}

void refuseSameOutput(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::error_code ignored;
  const auto resolved = [&](const auto& path) { return weakly_canonical(absolute(path, ignored), ignored); };
  // A device, such as /dev/null, takes any number of outputs.
  if (first.empty() || second.empty() || resolved(first).empty() || resolved(first) != resolved(second) ||
      is_other(first, ignored))
    return;
  throw inputError("two outputs would both be written to {}. Choose another name for one", pathText(second));
}

std::unique_ptr<AtomicFile> openOutput(const std::filesystem::path& input, const std::filesystem::path& output) {
  refuseToOverwrite(input, output);
  return output.empty() ? nullptr : std::make_unique<AtomicFile>(output);
}

}  // namespace framescope::query
