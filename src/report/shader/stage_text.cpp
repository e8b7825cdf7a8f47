#include "report/shader/stage_text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "advise/line_origin.hpp"
#include "advise/wording.hpp"
#include "base/units.hpp"
#include "measure/shader/ranked_lines.hpp"
#include "report/figures.hpp"

namespace framescope::report {
namespace {

using advise::sourceExcerpt;

constexpr size_t kSummaryLines = 8;
/// Of a longer source, the summary shows only the lines around those with a share worth looking at.
constexpr uint32_t kShortSource = 80;
constexpr double kNotablePercent = 1;

std::string tableHeading(std::string_view title, std::string_view columns) {
  return fmt::format("\n{}\n{}\n", styled(title, Style::Bold), styled(columns, Style::Dim));
}

/// The columns, and as much of the text as the terminal has room for.
std::string tableRow(const std::string& columns, std::string_view text) {
  const size_t room =
      isTerminal(Stream::Out) ? std::max(terminalWidth(), displayWidth(columns) + 30) - displayWidth(columns) : 160;
  std::string row = columns + truncateToWidth(text, room);
  row.erase(row.find_last_not_of(' ') + 1);
  return row + "\n";
}

/// For one execution, such as "12 arithmetic, 1 textureSample".
std::string mixText(const shader::OperationMix& mix, uint64_t executions) {
  std::string text;
  for (size_t i = 0; i < shader::kOperationCount && executions > 0; ++i) {
    if (mix.values[i] == 0) continue;
    const double each = mix.values[i] / static_cast<double>(executions);
    text += fmt::format("{}{:.{}f} {}", text.empty() ? "" : ", ", each, each == std::floor(each) ? 0 : 1,
                        operationName(static_cast<shader::Operation>(i)));
  }
  return text;
}

class StageViews {
 public:
  StageViews(const frame::Model& model, const frame::StageProfile& stage, ShaderMetric metric)
      : stage_(stage), costs_(stage.costs), lines_(stage.code.source), metric_(metric), origins_(model, stage.code) {}

  std::string hotLines(size_t count) const {
    const std::vector<measure::HotLine> hottest = measure::rankLines(stage_, count);
    if (hottest.empty()) return "";
    std::string text = tableHeading("Costliest lines", lineColumnNames());
    const std::string indent(displayWidth(lineColumnNames()) + 2, ' ');
    for (const auto& [line, percent, measured] : hottest) {
      text += tableRow(lineColumns(*line), sourceExcerpt(lines_, line->line));
      if (const auto number = stage_.numberAsWritten(line->line))
        text += fmt::format("{}line {} by its #line\n", indent, *number);
      if (std::max(percent, costs_.percentOf(line->cost.total())) < 5) continue;
      if (const std::string origin = origins_.textOf(*line); !origin.empty()) text += indent + printable(origin) + "\n";
      if (measured) text += fmt::format("{}ranked as {:.0f}%, from timing the shader without it\n", indent, percent);
      text += indent + styled(advise::costPartsText(line->cost), Style::Dim) + "\n";
      for (const shader::FetchReference& fetch : line->waitsOn) {
        text +=
            indent + styled(fmt::format("waits on line {}: {}", fetch.line, printable(fetch.text)), Style::Dim) + "\n";
      }
    }
    return text;
  }

  std::string checks() const {
    if (stage_.checks.empty() || !stage_.ms) return "";
    std::string text = tableHeading("Timed with and without, calls included", "      lines  modelled  measured");
    for (const frame::RegionCheck& check : stage_.checks) {
      const auto& measured = check.measuredPercent;
      const std::string figure =
          measured ? fmt::format("{:.0f}% ({:.0f} to {:.0f})", measured->median, measured->low, measured->high)
                   : "none";
      text += tableRow(fmt::format("{:>11}  {:>7.0f}%  {:<18}", span(check.firstLine, check.lastLine),
                                   check.modelledPercent, figure),
                       measured ? sourceExcerpt(lines_, check.firstLine) : printable(check.unmeasured));
    }
    return text;
  }

  std::string source(bool whole) const {
    std::map<uint32_t, const shader::LineProfile*> byLine;
    for (const shader::LineProfile& line : costs_.lines) byLine[line.line] = &line;
    const auto isNotable = [&](uint32_t number) {
      const auto found = byLine.find(number);
      return found != byLine.end() &&
             costs_.percentOf(found->second->cost.total() + found->second->calleeCost) >= kNotablePercent;
    };
    whole = whole || lines_.lineCount() <= kShortSource;
    std::string text =
        tableHeading(whole ? "Source" : "Source around its costly lines (--by source shows all)", lineColumnNames());
    const size_t width = displayWidth(lineColumnNames());
    bool skipping = false;
    for (uint32_t number = 1; number <= lines_.lineCount(); ++number) {
      const bool shown = whole || isNotable(number - 1) || isNotable(number) || isNotable(number + 1);
      if (!std::exchange(skipping, !shown) && !shown) text += styled(fmt::format("{:>{}}\n", "...", width), Style::Dim);
      if (!shown) continue;
      const auto found = byLine.find(number);
      const std::string columns =
          found == byLine.end() ? fmt::format("{:>{}}  ", number, width) : lineColumns(*found->second);
      text += tableRow(columns, printable(lines_.text(number)));
    }
    return text;
  }

  std::string functions() const {
    std::string text = tableHeading("Functions", functionColumnNames());
    for (const shader::FunctionProfile& function : costs_.functions)
      text += tableRow(functionColumns(function), printable(function.name));
    return text;
  }

  std::string stacks() const {
    std::vector<std::vector<size_t>> callees(costs_.stacks.size());
    for (size_t i = 1; i < costs_.stacks.size(); ++i) callees[costs_.stacks[i].caller.value_or(0)].push_back(i);
    std::string text = tableHeading(
        costs_.mergedStacks ? "Call stacks (a function's callers are not counted apart, so their shares are rough)"
                            : "Call stacks",
        functionColumnNames());
    for (std::vector<std::pair<size_t, size_t>> pending{{0, 0}}; !pending.empty();) {
      const auto [index, depth] = pending.back();
      pending.pop_back();
      const shader::FunctionProfile& stack = costs_.stacks[index];
      text += tableRow(functionColumns(stack), std::string(2 * depth, ' ') + printable(stack.name));
      std::ranges::stable_sort(callees[index], {},
                               [&](size_t i) { return costs_.stacks[i].cost.total() + costs_.stacks[i].calleeCost; });
      for (const size_t callee : callees[index]) pending.emplace_back(callee, depth + 1);
    }
    return text;
  }

  std::string blocks() const {
    std::vector<shader::BlockProfile> blocks = costs_.blocks;
    std::ranges::stable_sort(blocks, std::greater(),
                             [](const shader::BlockProfile& block) { return block.cost.total(); });
    std::string text = tableHeading(
        "Blocks", fmt::format("{:>10} {:>14} {:>11}  operations in one execution", "cost", "executions", "lines"));
    for (const shader::BlockProfile& block : blocks) {
      text += tableRow(fmt::format("{:>10} {:>14} {:>11}  ", amount(block.cost.total()),
                                   countText(block.executions.lanes), span(block.firstLine, block.lastLine)),
                       mixText(block.operations, block.executions.lanes));
    }
    return text;
  }

  std::string branches() const {
    std::string text = tableHeading("Branches and loops", fmt::format("{:>14} {:>15} {:>6} {:>5}  kind", "executions",
                                                                      "taken or rounds", "lanes", "line"));
    for (const shader::StatementProfile& statement : costs_.statements) {
      if (!statement.taken) continue;
      text += tableRow(fmt::format("{:>14} {:>15} {:>6} {:>5}  {:<9}", countText(statement.executions.lanes),
                                   countText(statement.taken->lanes), activeLanes(*statement.taken),
                                   statement.position.line, statement.kind),
                       sourceExcerpt(lines_, statement.position.line));
    }
    return text;
  }

 private:
  static std::string span(uint32_t first, uint32_t last) {
    return first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
  }

  std::string amount(double cost) const {
    if (metric_ == ShaderMetric::Cost) return fmt::format("{:.4g}", cost);
    const double share = costs_.percentOf(cost) / 100;
    const bool asTime = metric_ == ShaderMetric::Milliseconds && stage_.ms;
    return asTime ? partOfTimeText(share, stage_.ms->median) : shareText(share, 1);
  }

  std::string activeLanes(shader::Executions executions) const {
    const std::optional<double> share = costs_.activeLanes(executions);
    return share ? shareText(*share, 0) : "";
  }

  static std::string lineColumnNames() {
    return fmt::format("{:>10} {:8} {:>10} {:>14} {:>6} {:>5}", "cost", "", "in calls", "executions", "lanes", "line");
  }

  std::string lineColumns(const shader::LineProfile& line) const {
    const double cost = line.cost.total();
    return fmt::format("{:>10} {} {:>10} {:>14} {:>6} {:>5}  ", cost > 0 ? amount(cost) : "",
                       styled(barText(costs_.percentOf(cost) / 100, 8), Style::Yellow),
                       line.calleeCost > 0 ? amount(line.calleeCost) : "", countText(line.executions.lanes),
                       activeLanes(line.executions), line.line);
  }

  static std::string functionColumnNames() {
    return fmt::format("{:>10} {:>10} {:>14} {:>5}", "with calls", "own", "calls", "line");
  }

  std::string functionColumns(const shader::FunctionProfile& function) const {
    return fmt::format("{:>10} {:>10} {:>14} {:>5}  ", amount(function.cost.total() + function.calleeCost),
                       amount(function.cost.total()), countText(function.calls), function.line);
  }

  const frame::StageProfile& stage_;
  const shader::StageCosts& costs_;
  shader::LineIndex lines_;
  ShaderMetric metric_;
  advise::LineOrigins origins_;
};

}  // namespace

std::string stageText(const frame::Model& model, const frame::StageProfile& stage, ShaderView view,
                      ShaderMetric metric) {
  const StageViews views(model, stage, metric);
  switch (view) {
    case ShaderView::Source:
      return views.source(true);
    case ShaderView::Line:
      return views.hotLines(SIZE_MAX) + views.checks();
    case ShaderView::Function:
      return views.functions();
    case ShaderView::Stack:
      return views.stacks();
    case ShaderView::Block:
      return views.blocks();
    case ShaderView::Branch:
      return views.branches();
    default:
      return views.hotLines(kSummaryLines) + views.checks() + views.source(false);
  }
}

}  // namespace framescope::report
