#include <algorithm>

#include "advise/finding.hpp"
#include "base/units.hpp"

namespace framescope::advise {
namespace {

struct UnchangedUploads {
  size_t calls;
  /// The most wasteful first.
  std::vector<std::pair<ObjectId, uint64_t>> bytes;

  Words words(const Facts& facts) const {
    std::vector<std::string> names;
    uint64_t total = 0;
    for (const auto& [id, size] : bytes) {
      names.push_back(facts.model.nameOfResource(id));
      total += size;
    }
    return {fmt::format("{} of unchanged data uploaded again, in {}: {}", sizeText(total), counted(calls, "call"),
                        listOfNames(names)),
            {"The same bytes were already there. Upload only what has changed."}};
  }
};

}  // namespace

void unchangedUpload(const Facts& facts, Findings& findings) {
  const frame::Habits& habits = facts.habits;
  UnchangedUploads uploads{habits.unchangedUploads, {habits.unchangedBytes.begin(), habits.unchangedBytes.end()}};
  std::ranges::stable_sort(uploads.bytes, std::greater(), &std::pair<ObjectId, uint64_t>::second);
  if (!uploads.bytes.empty())
    findings.push_back({.kind = "unchanged-upload", .evidence = {uploads}, .object = uploads.bytes[0].first});
}

}  // namespace framescope::advise
