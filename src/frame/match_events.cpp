#include "frame/match_events.hpp"

#include <deque>
#include <span>

#include <fmt/format.h>

namespace framescope::frame {
namespace {

enum Trait : uint32_t { kName = 1, kShaders = 2, kSize = 4, kData = 8, kLabelled = 16, kUnlabelled = 32 };

/// From the surest evidence to the weakest. Different labels are believed unless all else is equal.
constexpr uint32_t kTiers[] = {kName | kShaders | kSize | kData,
                               kName | kShaders | kSize,
                               kName | kSize | kData,
                               kName | kShaders | kData,
                               kName | kShaders,
                               kName | kSize | kLabelled,
                               kName | kLabelled,
                               kShaders | kSize | kData,
                               kName | kSize,
                               kName | kUnlabelled};

/// Empty if the tier is not for this event.
std::string keyOf(const EventTraits& traits, uint32_t tier) {
  if (tier & (traits.labelled ? kUnlabelled : kLabelled)) return {};
  const auto part = [&](Trait trait, const std::string& text) { return tier & trait ? std::string_view(text) : ""; };
  return fmt::format("{}\n{}\n{}\n{}\n{}", traits.kind, part(kName, traits.name), part(kShaders, traits.shaders),
                     part(kSize, traits.size), part(kData, traits.data));
}

void appendMatches(std::span<const EventTraits> a, std::span<const EventTraits> b, std::vector<EventMatch>& matches) {
  std::vector<const EventTraits*> partners(b.size());
  std::vector<bool> taken(a.size());
  for (const uint32_t tier : kTiers) {
    // Events that a tier cannot tell apart pair up in their order.
    std::unordered_map<std::string, std::deque<size_t>> waiting;
    for (size_t index = 0; index < a.size(); ++index) {
      if (!taken[index]) waiting[keyOf(a[index], tier)].push_back(index);
    }
    waiting.erase("");
    for (size_t index = 0; index < b.size(); ++index) {
      const auto found = partners[index] ? waiting.end() : waiting.find(keyOf(b[index], tier));
      if (found == waiting.end() || found->second.empty()) continue;
      partners[index] = &a[found->second.front()];
      taken[found->second.front()] = true;
      found->second.pop_front();
    }
  }
  for (size_t index = 0; index < b.size(); ++index) {
    const EventTraits* partner = partners[index];
    matches.push_back({partner ? partner->event : 0, b[index].event});
    if (!b[index].work.empty() || partner)
      appendMatches(partner ? std::span<const EventTraits>(partner->work) : std::span<const EventTraits>(),
                    b[index].work, matches);
  }
  for (size_t index = 0; index < a.size(); ++index) {
    if (taken[index]) continue;
    matches.push_back({a[index].event, 0});
    for (const EventTraits& work : a[index].work) matches.push_back({work.event, 0});
  }
}

}  // namespace

std::vector<EventMatch> matchEvents(const Model& a, const Model& b) {
  std::vector<EventMatch> matches;
  appendMatches(a.traits(), b.traits(), matches);
  return matches;
}

}  // namespace framescope::frame
