#include "frame/regrouping.hpp"

#include <string>
#include <tuple>

#include "frame/model.hpp"

namespace framescope::frame {
namespace {

/// An event that took in less than this is still mostly itself.
constexpr double kLeastMergedGrowth = 1.5;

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
    return groups_[{passInB, passInB ? 0 : pass, event.kind, model.nameOf(event)}];
  }

  std::vector<Unpaired> all() const {
    std::vector<Unpaired> groups;
    for (const auto& [key, group] : groups_) groups.push_back(group);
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
