#include "frame/regrouping.hpp"

#include <algorithm>
#include <string>
#include <tuple>

#include "frame/model.hpp"

namespace framescope::frame {
namespace {

/// An event that took in less than this is still mostly itself.
constexpr double kLeastMergedGrowth = 1.5;
constexpr size_t kLeastInstanced = 4;

/// Its number of vertices, or its workgroups, which instancing keeps.
std::string geometryOf(const Model& model, const Event& event) {
  const std::string detail = model.detailOf(event);
  return detail.substr(0, detail.find(' '));
}

/// An engine's objects each have a name of their own, and so has the one that replaces them.
std::string kinOf(const Model& model, const Event& event) {
  const capture::Subject* subject = model.subjectOf(event);
  return subject ? subject->materialName() + "\n" + subject->role + "\n" + geometryOf(model, event)
                 : model.nameOf(event);
}

class Namesakes {
 public:
  Namesakes(const Model& a, const Model& b, const std::vector<EventMatch>& matches) : a_(a), b_(b) {
    for (const auto& [inA, inB] : matches) partners_[inA] = inA ? inB : 0;
    for (const EventMatch& match : matches) {
      if (!match.b) of(match).a.push_back(match.a);
      if (!match.a) of(match).b.push_back(match.b);
    }
  }

  Unpaired& of(EventMatch match) {
    const Model& model = match.b ? b_ : a_;
    const Event& event = model.event(match.b ? match.b : match.a);
    const EventId pass = event.isWork() ? event.pass : 0, passInB = match.b ? pass : partners_[pass];
    return groups_[{passInB, passInB ? 0 : pass, event.kind, kinOf(model, event)}];
  }

  /// Instancing often takes a new pipeline or material, and so a new name. Many draws that are gone then go with few
  /// new ones of the same geometry, in the same pass, if nothing else could.
  std::vector<Unpaired> all() const {
    std::map<std::pair<EventId, std::string>, std::vector<Unpaired>> alike;
    std::vector<Unpaired> groups;
    for (const auto& [key, group] : groups_) {
      if (std::get<0>(key) == 0 || group.a.empty() == group.b.empty()) {
        groups.push_back(group);
      } else {
        const std::string geometry =
            group.a.empty() ? geometryOf(b_, b_.event(group.b[0])) : geometryOf(a_, a_.event(group.a[0]));
        alike[{std::get<0>(key), geometry}].push_back(group);
      }
    }
    for (const auto& [key, parts] : alike) {
      Unpaired joined;
      for (const Unpaired& part : parts) {
        joined.a.insert(joined.a.end(), part.a.begin(), part.a.end());
        joined.b.insert(joined.b.end(), part.b.begin(), part.b.end());
      }
      const size_t fewer = std::min(joined.a.size(), joined.b.size()),
                   more = std::max(joined.a.size(), joined.b.size());
      if (fewer > 0 && more >= kLeastInstanced * fewer) {
        groups.push_back(joined);
      } else {
        groups.insert(groups.end(), parts.begin(), parts.end());
      }
    }
    return groups;
  }

 private:
  const Model& a_;
  const Model& b_;
  std::map<EventId, EventId> partners_;
  /// By the pass in B, or else that in A, and then kind and name.
  std::map<std::tuple<EventId, EventId, EventKind, std::string>, Unpaired> groups_;
};

}  // namespace

std::vector<Unpaired> unpairedByName(const Model& a, const Model& b, const std::vector<EventMatch>& matches) {
  return Namesakes(a, b, matches).all();
}

std::vector<EventMatch> withoutMergedPairs(const Model& a, const Model& b, const std::vector<EventMatch>& matches,
                                           const WorkSizes& sizesA, const WorkSizes& sizesB) {
  Namesakes namesakes(a, b, matches);
  const auto isMerged = [&](EventMatch match) {
    if (!sizesA.contains(match.a) || !sizesB.contains(match.b)) return false;
    const auto before = static_cast<double>(sizesA.at(match.a)), after = static_cast<double>(sizesB.at(match.b));
    const Unpaired& others = namesakes.of(match);
    return (after > before * kLeastMergedGrowth && others.a.size() > others.b.size()) ||
           (before > after * kLeastMergedGrowth && others.b.size() > others.a.size());
  };
  std::vector<EventMatch> kept;
  for (const EventMatch& match : matches) {
    if (isMerged(match)) {
      kept.insert(kept.end(), {{match.a, 0}, {0, match.b}});
    } else {
      kept.push_back(match);
    }
  }
  return kept;
}

}  // namespace framescope::frame
