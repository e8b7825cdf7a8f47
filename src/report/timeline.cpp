#include "report/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

namespace framescope::report {
namespace {

/// The spans at their measured times, and how they nest. Spans are named by their index.
struct SpanTree {
  std::vector<Span> spans;
  std::vector<std::vector<size_t>> children;
  std::vector<size_t> roots;
};

int64_t wholeNanoseconds(double ms) { return std::llround(std::max(ms, 0.0) * 1e6); }

SpanTree measuredSpans(std::span<const results::TimedEvent> events) {
  SpanTree tree;
  // An event's span or, if it is unmeasured, that of its nearest measured ancestor.
  std::unordered_map<uint32_t, size_t> holders;
  for (size_t index = 0; index < events.size(); ++index) {
    const results::TimedEvent& event = events[index];
    const uint32_t id = event.gpuEvent.id;
    const auto parent = holders.find(event.gpuEvent.parent);
    if (!event.ms) {
      if (parent != holders.end()) holders.emplace(id, parent->second);
      continue;
    }
    const size_t span = tree.spans.size();
    const int64_t start = wholeNanoseconds(event.startMs.value_or(0));
    const int64_t length = wholeNanoseconds(event.ms->interval.median);
    tree.spans.push_back({.event = index, .startNs = start, .endNs = start + length});
    tree.children.emplace_back();
    (parent == holders.end() ? tree.roots : tree.children[parent->second]).push_back(span);
    holders.emplace(id, span);
  }
  return tree;
}

void moveSpanTo(Span& span, int64_t startNs) {
  span.endNs += startNs - span.startNs;
  span.startNs = startNs;
}

void placeRoots(SpanTree& tree, std::span<const results::TimedEvent> events) {
  std::vector<int64_t> laneEnds;
  int64_t frame = -1;
  int64_t shift = 0;
  int64_t latestEnd = 0;
  for (const size_t root : tree.roots) {
    Span& span = tree.spans[root];
    const results::TimedEvent& event = events[span.event];
    if (event.gpuEvent.frame != frame) {
      frame = event.gpuEvent.frame;
      shift = std::max<int64_t>(latestEnd - span.startNs, 0);
    }
    moveSpanTo(span, event.startMs ? span.startNs + shift : latestEnd);
    const auto free = std::ranges::find_if(laneEnds, [&](int64_t end) { return end <= span.startNs; });
    span.lane = static_cast<size_t>(free - laneEnds.begin());
    laneEnds.resize(std::max(laneEnds.size(), span.lane + 1));
    laneEnds[span.lane] = span.endNs;
    latestEnd = std::max(latestEnd, span.endNs);
  }
}

/// `shift` is how far the parent was moved from its measured start.
void fitChildren(std::vector<Span>& spans, const Span& parent, std::span<const size_t> children, int64_t shift) {
  const int64_t room = parent.endNs - parent.startNs;
  int64_t total = 0;
  for (const size_t child : children) total += spans[child].endNs - spans[child].startNs;
  const double scale = total > room ? static_cast<double>(room) / static_cast<double>(total) : 1;
  const auto scaled = [&](int64_t ns) { return std::llround(static_cast<double>(ns) * scale); };

  int64_t remaining = total;
  int64_t cursor = parent.startNs;
  for (const size_t child : children) {
    Span& span = spans[child];
    const int64_t latestStart = parent.endNs - scaled(remaining);
    remaining -= span.endNs - span.startNs;
    const int64_t length = parent.endNs - scaled(remaining) - latestStart;
    span.startNs = std::max(cursor, std::min(span.startNs + shift, latestStart));
    span.endNs = cursor = span.startNs + length;
    span.lane = parent.lane;
    span.depth = parent.depth + 1;
    span.shortened = total > room;
  }
}

}  // namespace

std::vector<Span> layOutTimeline(std::span<const results::TimedEvent> events) {
  SpanTree tree = measuredSpans(events);
  const std::vector<Span> measured = tree.spans;
  placeRoots(tree, events);
  for (size_t i = 0; i < tree.spans.size(); ++i) {
    fitChildren(tree.spans, tree.spans[i], tree.children[i], tree.spans[i].startNs - measured[i].startNs);
  }
  return std::move(tree.spans);
}

}  // namespace framescope::report
