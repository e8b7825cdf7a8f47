#include "report/changed_events.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "frame/model.hpp"
#include "stats/estimate.hpp"

namespace framescope::report {
namespace {

constexpr size_t kChangedPassesListed = 10;
constexpr size_t kChangedDrawsListed = 6;

/// One pair, or several namesakes that have no partner.
struct ChangeRow {
  frame::Unpaired events;
  double msA = 0;
  double msB = 0;
  std::optional<stats::Ratio> ratio;
  bool differs = true;
  /// Of a pass.
  std::vector<ChangeRow> work;

  double weight() const { return differs ? std::abs(msB - msA) : 0; }
};

class ChangeTable {
 public:
  ChangeTable(const frame::Model& a, const frame::Model& b, const measure::Comparison& comparison) : a_(a), b_(b) {
    for (const auto& [match, time] : comparison.events) {
      if (time.pairs.size() == 0) continue;
      if (match.a) msA_[match.a] = stats::estimate(time.pairs.baseline).median;
      if (match.b) msB_[match.b] = stats::estimate(time.pairs.variant).median;
    }
    std::vector<ChangeRow> rows;
    for (const auto& [match, time] : comparison.events) {
      if (match.a && match.b)
        rows.push_back(
            {{{match.a}, {match.b}}, msA_[match.a], msB_[match.b], time.ratio, time.ratio && time.ratio->significant});
    }
    for (const frame::Unpaired& group : comparison.unpaired) rows.push_back(rowOfGroup(group));
    arrange(std::move(rows));
  }

  bool empty() const { return outer_.empty(); }

  std::string text() const {
    std::string text =
        styled(fmt::format("{:>5} {:>5} {:>8} {:>8}  {}", "in A", "in B", "ms in A", "ms in B", "change"),
               Style::Bold) +
        "\n";
    size_t leftOut = 0;
    for (size_t rank = 0; rank < outer_.size(); ++rank) {
      const ChangeRow& row = outer_[rank];
      const size_t listed = rank < kChangedPassesListed ? std::min(row.work.size(), kChangedDrawsListed) : 0;
      if (rank < kChangedPassesListed) text += lineOf(row);
      for (size_t index = 0; index < listed; ++index) text += lineOf(row.work[index]);
      leftOut += row.work.size() - listed + (rank >= kChangedPassesListed && row.differs ? 1 : 0);
    }
    return leftOut == 0
               ? text
               : text + styled(fmt::format("and {} more, which --json lists\n", countText(leftOut)), Style::Dim);
  }

 private:
  const frame::Model& modelOf(const frame::Unpaired& events) const { return events.b.empty() ? a_ : b_; }
  const frame::Event& firstOf(const frame::Unpaired& events) const {
    return modelOf(events).event(events.b.empty() ? events.a[0] : events.b[0]);
  }

  ChangeRow rowOfGroup(const frame::Unpaired& group) {
    ChangeRow row{group};
    // Each draw's time holds the cost of its own timestamps, so the sum of many is more than they took.
    if (firstOf(group).isWork() && (group.a.size() > 1 || group.b.size() > 1)) return row;
    for (const EventId id : group.a) row.msA += msA_[id];
    for (const EventId id : group.b) row.msB += msB_[id];
    return row;
  }

  void arrange(std::vector<ChangeRow> rows) {
    std::map<EventId, size_t> passesA, passesB;
    for (const ChangeRow& row : rows) {
      if (firstOf(row.events).isWork()) continue;
      for (const EventId id : row.events.a) passesA[id] = outer_.size();
      for (const EventId id : row.events.b) passesB[id] = outer_.size();
      outer_.push_back(row);
    }
    for (ChangeRow& row : rows) {
      const frame::Event& event = firstOf(row.events);
      if (!event.isWork() || !row.differs) continue;
      const size_t pass = (row.events.b.empty() ? passesA : passesB).at(event.pass);
      outer_[pass].work.push_back(std::move(row));
    }
    std::erase_if(outer_, [](const ChangeRow& row) { return !row.differs && row.work.empty(); });
    std::ranges::stable_sort(outer_, std::greater(), &ChangeRow::weight);
    // A group has no time of its own, but is the likeliest reason for its pass's change.
    for (ChangeRow& row : outer_) {
      std::ranges::stable_sort(row.work, std::greater(), [](const ChangeRow& each) {
        return std::pair(std::max(each.events.a.size(), each.events.b.size()), each.weight());
      });
    }
  }

  static std::string changeOf(const ChangeRow& row) {
    if (!row.differs) return "no significant change";
    if (row.ratio) return changeText(*row.ratio);
    const size_t before = row.events.a.size(), after = row.events.b.size();
    if (before > 0 && after > 0) return fmt::format("{} replaced by {}", countText(before), countText(after));
    return (before + after > 1 ? countText(before + after) + " " : "") + (after > 0 ? "added" : "removed");
  }

  /// Where a pair differs in size, that is the first thing to know about its ratio.
  std::string resizingOf(const ChangeRow& row) const {
    if (!row.ratio || !firstOf(row.events).isWork()) return "";
    const std::string before = a_.detailOf(a_.event(row.events.a[0])), after = b_.detailOf(firstOf(row.events));
    return before == after ? "" : fmt::format(", from {} to {}", before, after);
  }

  std::string nameOfRow(const ChangeRow& row) const {
    const auto nameOfAll = [](const frame::Model& model, const std::vector<EventId>& ids) {
      const std::string first = model.nameOf(model.event(ids.front()));
      return first == model.nameOf(model.event(ids.back())) ? first : first + " and others";
    };
    const auto& [inA, inB] = row.events;
    const std::string before = inA.empty() ? "" : nameOfAll(a_, inA), after = inB.empty() ? "" : nameOfAll(b_, inB);
    if (before.empty() || after.empty() || before == after) return after.empty() ? before : after;
    return fmt::format("{}, in place of {}", after, before);
  }

  std::string lineOf(const ChangeRow& row) const {
    const auto id = [](const std::vector<EventId>& ids) {
      return ids.empty() ? "-" : fmt::format("{}{}", ids[0], ids.size() > 1 ? "+" : "");
    };
    const auto ms = [](double each) { return each > 0 ? msText(each) : "-"; };
    const frame::Event& event = firstOf(row.events);
    return fmt::format("{:>5} {:>5} {:>8} {:>8}  {} {}{} {}\n", id(row.events.a), id(row.events.b), ms(row.msA),
                       ms(row.msB), padToWidth(changeOf(row), 32), event.isWork() ? "  " : "", nameOf(event.kind),
                       printable(nameOfRow(row) + resizingOf(row)));
  }

  const frame::Model& a_;
  const frame::Model& b_;
  std::map<EventId, double> msA_, msB_;
  std::vector<ChangeRow> outer_;
};

}  // namespace

std::string changeText(const stats::Ratio& ratio) {
  const std::string text = fmt::format("{:+.1f}% ({:+.1f}% to {:+.1f}%)", 100 * (ratio.value - 1),
                                       100 * (ratio.low - 1), 100 * (ratio.high - 1));
  return ratio.significant ? styled(text, ratio.value < 1 ? Style::Green : Style::Red) : text;
}

std::string changedEventsText(const frame::Model& a, const frame::Model& b, const measure::Comparison& comparison) {
  const ChangeTable table(a, b, comparison);
  if (!table.empty()) return "\n" + table.text();
  return comparison.wallClock ? "" : "\nNo pass or draw differs significantly.\n";
}

}  // namespace framescope::report
