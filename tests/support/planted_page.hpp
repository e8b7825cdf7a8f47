#pragma once

#include <string>
#include <vector>

#include "timeline/page.hpp"

namespace framescope::test {

/// Makes the recording of a page from a description of its frames.
class PlantedPage {
 public:
  /// What a thread does for so many milliseconds. The stack is outermost first: a name that starts with "lib" is an
  /// engine's, one with "own" the probe's, one with "my" the page's, and any other the browser's.
  struct Work {
    std::vector<std::string> stack;
    double ms = 0;
  };

  PlantedPage() {
    recording.api = "webgpu";
    recording.threads.push_back({"the page", true, {{-1, {"(root)"}}}});
    recording.rows.push_back({.presented = true});
  }

  static timeline::Place placeOf(const std::string& name) {
    if (name.starts_with("my")) return {name, "http://localhost/src/app.ts", static_cast<uint32_t>(name.size()), 1};
    if (name.starts_with("lib")) return {name, "http://localhost/node_modules/engine/index.js", 100, 1};
    return name.starts_with("own") ? timeline::Place{name, "framescope-probe.js", 1, 1} : timeline::Place{name};
  }

  /// Adds frames of `ms` each, in which the thread does `work` and is then idle. `row` gives their other figures.
  PlantedPage& frames(int count, double ms, const std::vector<Work>& work = {}, timeline::Row row = usualRow(),
                      std::optional<double> gpuMs = 1) {
    for (int frame = 0; frame < count; ++frame) {
      double atMs = nowMs();
      row.endMs = atMs + ms;
      for (const Work& each : work) {
        sample(each.stack, atMs);
        atMs += each.ms;
      }
      sample({"(idle)"}, atMs);
      recording.rows.push_back(row);
      if (gpuMs) recording.gpu.push_back({row.endMs, *gpuMs});
    }
    return *this;
  }

  static timeline::Row usualRow() {
    return {.presented = true, .ticks = 1, .tickMs = 1000.0 / 60, .expected = true, .submits = 1};
  }

  /// The stack is innermost first.
  timeline::SiteId site(const std::string& call, const std::string& label, const std::vector<std::string>& stack,
                        double calls = 0, double ms = 0) {
    recording.sites.push_back({call, label, {}, calls, ms});
    for (const std::string& name : stack) recording.sites.back().stack.push_back(placeOf(name));
    return static_cast<timeline::SiteId>(recording.sites.size() - 1);
  }

  /// The GPU process takes this long for each frame so far.
  void callsTake(double ms) {
    recording.callsTraced = {0, nowMs()};
    for (const timeline::Row& row : recording.rows) recording.calls.push_back({row.endMs, ms});
  }

  double nowMs() const { return recording.rows.back().endMs; }

  timeline::Page page() {
    recording.toMs = nowMs();
    sample({"(idle)"}, nowMs());
    return timeline::Page(recording);
  }

  timeline::Recording recording;

 private:
  void sample(const std::vector<std::string>& stack, double atMs) {
    timeline::Thread& thread = recording.threads[0];
    int parent = 0;
    for (const std::string& name : stack) {
      thread.nodes.push_back({parent, placeOf(name)});
      parent = static_cast<int>(thread.nodes.size() - 1);
    }
    thread.samples.push_back(parent);
    thread.atMs.push_back(atMs);
  }
};

}  // namespace framescope::test
