#include "query/patched_page.hpp"

#include <mutex>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "measure/comparison.hpp"
#include "query/apis.hpp"
#include "query/page_run.hpp"
#include "report/figures.hpp"

namespace framescope::query {
namespace {

results::RatioRange patchedRatio(const Optimization& optimization, const std::string& page,
                                 const frame::OpenCapture& original, frame::Backend& backend, browser::Options options,
                                 const record::Trigger& trigger, Progress& progress) {
  // Only the patched files are copied. The rest are served from where they are.
  const TemporaryFolder scratch;
  std::map<std::filesystem::path, std::filesystem::path> copies;
  for (const auto& [file, text] : optimization.patchedFiles) {
    const std::filesystem::path copy =
        (scratch.path() / std::to_string(copies.size())).concat(file.extension().native());
    writeFile(copy, asBytes(text));
    copies[file] = copy;
  }
  std::mutex mutex;
  std::set<std::filesystem::path> loaded;
  const browser::PageSource patched(page, [&](const std::filesystem::path& file) {
    std::error_code gone;
    const auto copy = copies.find(std::filesystem::canonical(file, gone));
    if (copy == copies.end()) return file;
    const std::scoped_lock lock(mutex);
    loaded.insert(copy->first);
    return copy->second;
  });
  if (!patched.local()) throw inputError("the page is not a local folder");
  options.quiet = true;
  const std::filesystem::path file = scratch.path() / "patched.fscope";
  {
    capture::Writer writer(file);
    PageRun(patched.url(), options, trigger).capture(writer, nullptr, progress);
  }
  if (const std::scoped_lock lock(mutex); loaded.size() < copies.size())
    throw inputError("it changes files that the page is built from, so build it and run `framescope compare`");
  const auto changed = openCapture(file);
  constexpr double kSeconds = 4;
  const measure::Comparison comparison =
      measure::compareCaptures(backend, {original.model(), original.results()}, {changed->model(), changed->results()},
                               backend.deadline(kSeconds), progress);
  if (!comparison.frame.ratio) throw inputError("its frame is too short to time");
  return report::resultOf(*comparison.frame.ratio);
}

}  // namespace

void measurePatchedPage(Optimization& optimization, const std::string& page, const frame::OpenCapture& original,
                        frame::Backend& backend, const browser::Options& options, record::Trigger trigger,
                        Progress& progress) {
  if (!optimization.result.patch) return;
  results::Patch& patch = *optimization.result.patch;
  trigger.afterSeconds.reset();
  trigger.frame = static_cast<uint32_t>(original.metadata().firstFrame);
  try {
    patch.measured = patchedRatio(optimization, page, original, backend, options, trigger, progress);
  } catch (const Error& error) {
    if (error.status() == ExitStatus::Interrupted) finishDespiteInterrupt();
    patch.unmeasured = error.what();
  }
}

}  // namespace framescope::query
