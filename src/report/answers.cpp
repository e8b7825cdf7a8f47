#include "report/answers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json.hpp"
#include "report/resources.hpp"

namespace framescope::report {
namespace {

constexpr size_t kMostEmbeddedEvents = 5000, kMostEmbeddedUses = 50;
constexpr size_t kMostEmbeddedBytes = size_t{6} << 20;

/// `Embedded` of web/viewer/sources.ts.
class AnswerPacker {
 public:
  template <typename Result>
  void add(const std::string& question, const Result& result) {
    Json answer, members = Json::object();
    write(answer, result);
    for (const auto& [name, value] : answer.items()) {
      const std::string text = toText(value);
      const auto [known, isNew] = positions_.try_emplace(hashOf(asBytes(text)), parts_.size());
      if (isNew) parts_.push_back(value);
      bytes_ += isNew ? text.size() : 0;
      members[name] = known->second;
    }
    answers_.push_back(Json::array({question, std::move(members)}));
  }

  bool full() const { return bytes_ > kMostEmbeddedBytes; }
  std::string take() { return toText({{"parts", std::move(parts_)}, {"answers", std::move(answers_)}}); }

 private:
  Json parts_ = Json::array();
  Json answers_ = Json::array();
  std::unordered_map<Hash, size_t> positions_;
  size_t bytes_ = 0;
};

}  // namespace

std::string embeddedAnswers(const frame::OpenCapture& capture, const measure::Timing& timing) {
  const frame::Model& model = capture.model();
  const frame::ResourceUses uses = capture.resourceUses();
  AnswerPacker packer;
  packer.add("resources", resourcesResult(capture, uses));

  std::vector<std::pair<double, EventId>> ranked;
  for (const frame::Event& event : model.events()) ranked.emplace_back(-medianMs(timing, event.id), event.id);
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostEmbeddedEvents));
  for (const auto& [rank, id] : ranked) {
    if (packer.full()) break;
    packer.add(fmt::format("state?event={}", id), capture.stateAt(model.event(id)));
    packer.add(fmt::format("sources?event={}", id), sourcesResult(model, model.event(id)));
  }
  const auto addUses = [&](const auto& resources) {
    for (const auto& [id, resource] : resources)
      packer.add(fmt::format("uses?resource={}", numberOf(id)), usesResult(uses, id, kMostEmbeddedUses));
  };
  addUses(model.textures());
  addUses(model.buffers());
  return packer.take();
}

}  // namespace framescope::report
