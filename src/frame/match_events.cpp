#include "frame/match_events.hpp"

#include <deque>
#include <span>

#include <fmt/core.h>

#include "frame/access.hpp"
#include "frame/describe.hpp"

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

struct Traits {
  EventId event = 0;
  std::string kind, name, shaders, size, data;
  bool labelled = false;
  /// Of a pass, its draws or dispatches.
  std::vector<Traits> work;

  /// Empty if the tier is not for this event.
  std::string key(uint32_t tier) const {
    if (tier & (labelled ? kUnlabelled : kLabelled)) return {};
    const auto part = [&](Trait trait, const std::string& text) { return tier & trait ? std::string_view(text) : ""; };
    return fmt::format("{}\n{}\n{}\n{}\n{}", kind, part(kName, name), part(kShaders, shaders), part(kSize, size),
                       part(kData, data));
  }
};

std::string digestOf(std::string_view text) { return hashOf(asBytes(text)).hex(); }

class TraitReader {
 public:
  explicit TraitReader(const Model& model) : model_(model) {}

  /// Passes and copies.
  std::vector<Traits> read() {
    std::vector<Traits> outer;
    for (const Event& event : model_.events()) {
      if (event.kind == EventKind::Group) continue;
      Traits traits{event.id, std::string(event.isWork() ? nameOf(event.kind) : nameOf(model_.call(event).op)),
                    nameOf(model_, event), "", detailOf(model_, event)};
      traits.labelled = traits.name != nameOf(model_.call(event).op) && !traits.name.ends_with(" pass");
      if (event.kind == EventKind::Pass) traits.labelled |= !labelOf(model_, event).empty();
      if (!event.isWork() || outer.empty()) {
        outer.push_back(std::move(traits));
        continue;
      }
      addWorkTraits(event, traits);
      Traits& pass = outer.back();
      if (pass.work.empty() || pass.work.back().shaders != traits.shaders)
        pass.shaders = digestOf(pass.shaders + traits.shaders);
      pass.data = digestOf(pass.data + traits.size + traits.data);
      pass.work.push_back(std::move(traits));
    }
    return outer;
  }

 private:
  void addWorkTraits(const Event& event, Traits& traits) {
    for (const Event* group = model_.findEvent(event.parent); group && group->kind == EventKind::Group;
         group = model_.findEvent(group->parent)) {
      traits.name += fmt::format("\n{}", labelOf(model_, *group));
    }
    traits.shaders = shadersOf(model_.pipeline(event));
    for (const Value& argument : model_.call(event).args) {
      if (const double* number = argument.getIf<double>()) traits.data += fmt::format("{} ", *number);
    }
    for (const Op op : {Op::setViewport, Op::setScissorRect}) {
      if (const Call* set = model_.stateCall(event, op))
        traits.data += fmt::format("{},{} ", set->arg(0).number(), set->arg(1).number());
    }
    for (const Binding& binding : model_.bindings(event)) traits.data += fmt::format("{} ", binding.offset);
    for (const Access& access : accessesOf(model_, event)) traits.data += dataOf(access.resource);
  }

  const std::string& shadersOf(ObjectId pipeline) {
    std::string& digest = digests_[pipeline];
    if (!digest.empty() || !model_.findCreation(pipeline)) return digest;
    for (const char* name : {"vertex", "fragment", "compute"}) {
      const Value& stage = model_.descriptor(pipeline)[name];
      if (stage.isNull()) continue;
      digest += fmt::format("{}{}", digestOf(model_.descriptor(stage["module"].object())["code"].text()),
                            stage["entryPoint"].text());
      for (const auto& [key, value] : stage["constants"].members())
        digest += fmt::format("{}={} ", key, value.number());
    }
    return digest;
  }

  const std::string& dataOf(ObjectId resource) {
    std::string& digest = digests_[resource];
    if (!digest.empty()) return digest;
    std::string text(model_.label(resource));
    if (const Texture* texture = model_.findTexture(resource)) {
      text += texture->description();
    } else {
      for (const Call* step : model_.contents(resource)) text += step->arg(1).blob().hash().hex();
    }
    return digest = digestOf(text);
  }

  const Model& model_;
  std::unordered_map<ObjectId, std::string> digests_;
};

void appendMatches(std::span<const Traits> a, std::span<const Traits> b, std::vector<EventMatch>& matches) {
  std::vector<const Traits*> partners(b.size());
  std::vector<bool> taken(a.size());
  for (const uint32_t tier : kTiers) {
    // Events that a tier cannot tell apart pair up in their order.
    std::unordered_map<std::string, std::deque<size_t>> waiting;
    for (size_t index = 0; index < a.size(); ++index) {
      if (!taken[index]) waiting[a[index].key(tier)].push_back(index);
    }
    waiting.erase("");
    for (size_t index = 0; index < b.size(); ++index) {
      const auto found = partners[index] ? waiting.end() : waiting.find(b[index].key(tier));
      if (found == waiting.end() || found->second.empty()) continue;
      partners[index] = &a[found->second.front()];
      taken[found->second.front()] = true;
      found->second.pop_front();
    }
  }
  for (size_t index = 0; index < b.size(); ++index) {
    const Traits* partner = partners[index];
    matches.push_back({partner ? partner->event : 0, b[index].event});
    if (!b[index].work.empty() || partner)
      appendMatches(partner ? std::span<const Traits>(partner->work) : std::span<const Traits>(), b[index].work,
                    matches);
  }
  for (size_t index = 0; index < a.size(); ++index) {
    if (taken[index]) continue;
    matches.push_back({a[index].event, 0});
    for (const Traits& work : a[index].work) matches.push_back({work.event, 0});
  }
}

}  // namespace

std::vector<EventMatch> matchEvents(const Model& a, const Model& b) {
  std::vector<EventMatch> matches;
  appendMatches(TraitReader(a).read(), TraitReader(b).read(), matches);
  return matches;
}

}  // namespace framescope::frame
