#include "record/script_profile.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/json.hpp"

namespace framescope::record {

timeline::Thread readProfile(const Json& profile, double offsetMs, double fromMs) {
  std::unordered_map<int, const Json*> frames;
  std::unordered_map<int, int> parents, indices;
  for (const Json& node : profile.at("nodes")) {
    frames[node.at("id")] = &node.at("callFrame");
    for (const Json& child : node.value("children", Json::array())) parents[child] = node.at("id");
  }
  timeline::Thread thread;
  const auto indexOf = [&](int id) {
    std::vector<int> chain;
    for (int each = id; !indices.contains(each); each = parents[each]) {
      chain.push_back(each);
      if (!parents.contains(each)) break;
    }
    for (; !chain.empty(); chain.pop_back()) {
      const Json& frame = *frames.at(chain.back());
      const auto parent = parents.find(chain.back());
      const auto fromOne = [&](const char* name) { return static_cast<uint32_t>(frame.value(name, -1) + 1); };
      indices[chain.back()] = static_cast<int>(thread.nodes.size());
      thread.nodes.push_back(
          {parent == parents.end() ? -1 : indices.at(parent->second),
           {frame.value("functionName", ""), frame.value("url", ""), fromOne("lineNumber"), fromOne("columnNumber")}});
    }
    return static_cast<uint32_t>(indices.at(id));
  };
  double atMs = profile.at("startTime").get<double>() / 1000 + offsetMs;
  const Json &samples = profile.at("samples"), &deltas = profile.at("timeDeltas");
  for (size_t index = 0; index < samples.size(); ++index) {
    atMs += deltas.at(index).get<double>() / 1000;
    if (atMs < fromMs) continue;
    thread.samples.push_back(indexOf(samples[index]));
    // A sample can be stamped a moment before the one that it follows.
    thread.atMs.push_back(std::max(atMs, thread.atMs.empty() ? atMs : thread.atMs.back()));
  }
  return thread;
}

}  // namespace framescope::record
