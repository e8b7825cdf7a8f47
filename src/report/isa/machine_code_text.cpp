#include <fmt/ranges.h>

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "report/findings.hpp"
#include "report/isa/machine_code.hpp"
#include "shader/source.hpp"

namespace framescope::report {
namespace {

using results::Figures;

constexpr std::pair<std::optional<uint64_t> Figures::*, const char*> kFigureWords[] = {
    {&Figures::vgprs, "Vector registers"},
    {&Figures::sgprs, "Scalar registers"},
    {&Figures::registers, "Registers"},
    {&Figures::spills, "Spills"},
    {&Figures::scratchBytes, "Scratch bytes"},
    {&Figures::sharedBytes, "Shared bytes"},
    {&Figures::instructionCount, "Instructions"},
    {&Figures::cycles, "Cycles, one wave alone"},
    {&Figures::cyclesPerWave, "Cycles, waves overlapped"}};

std::string titleOf(std::string_view stage, uint32_t waveSize) {
  return styled(fmt::format("{} shader, waves of {}", stage, waveSize), Style::Bold);
}

std::string fewOf(const std::vector<uint32_t>& numbers) {
  constexpr size_t kMost = 6;
  if (numbers.size() <= kMost) return fmt::format("{}", fmt::join(numbers, ", "));
  return fmt::format("{} and {} more", fmt::join(numbers.begin(), numbers.begin() + kMost, ", "),
                     numbers.size() - kMost);
}

std::string remarkOn(const native::Executable& stage, const native::Instruction& instruction,
                     const shader::LineIndex& source) {
  std::vector<std::string> remarks;
  if (!instruction.waitsOn.empty()) remarks.push_back("waits for " + fewOf(instruction.waitsOn));
  if (instruction.lines.size() > 1) remarks.push_back("from one of lines " + fewOf(instruction.lines));
  if (instruction.lines.size() == 1) {
    const uint32_t line = instruction.lines[0];
    const auto count = stage.lineExecutions.find(line);
    const std::string text = native::squeezedLines(source.text(line)).at(0);
    remarks.push_back(fmt::format("line {}{}: {}", line,
                                  count == stage.lineExecutions.end() ? "" : ", ×" + countText(count->second),
                                  truncateToWidth(printable(text), 50)));
  }
  return fmt::format("{}", fmt::join(remarks, "; "));
}

results::ByName<std::string> figureRows(const results::Executable& stage) {
  results::ByName<std::string> rows;
  for (const auto& [member, words] : kFigureWords) {
    if (const std::optional<uint64_t> figure = stage.figures.*member) rows[words] = countText(*figure);
  }
  if (stage.occupancy)
    rows["Occupancy"] = fmt::format("{} of {} waves", stage.occupancy->waves, stage.occupancy->slots);
  return rows;
}

std::string figuresText(const results::Executable& stage, const results::Executable& original) {
  std::string text = "\n" + titleOf(stage.stage, stage.waveSize) + "\n";
  const auto before = figureRows(original);
  for (const auto& [words, value] : figureRows(stage)) {
    const std::string* old = before.find(words);
    text += fmt::format("  {:26}{}{}\n", words, old && *old != value ? *old + " → " : "", value);
  }
  if (!stage.unmatchedPercent) return text;
  std::vector<std::string> mix;
  double total = 0;
  for (const auto& [unit, count] : stage.mix) {
    mix.push_back(fmt::format("{} {}", unit, count));
    total += static_cast<double>(count);
  }
  return text + fmt::format("  {:26}{}\n  {:26}{:.0f} of {:.0f}; {:.0f}% unmatched\n", "Mix", fmt::join(mix, ", "),
                            "Tied to a source line", total * (1 - *stage.unmatchedPercent / 100), total,
                            *stage.unmatchedPercent);
}

}  // namespace

std::string listingText(const native::MachineCode& code) {
  std::string text;
  for (const native::Executable& stage : code.stages) {
    if (stage.disassembly.empty()) continue;
    text += titleOf(stageName(stage.source.stage), stage.waveSize) + "\n";
    if (stage.instructions.empty()) text += printableLines(stage.disassembly);
    const shader::LineIndex source(stage.source.source);
    for (size_t index = 0; index < stage.instructions.size(); ++index) {
      const native::Instruction& instruction = stage.instructions[index];
      if (!instruction.label.empty()) text += printable(instruction.label) + ":\n";
      const std::string remark = remarkOn(stage, instruction, source), words = printable(instruction.text);
      text += fmt::format("{:>6}  {}\n", index,
                          remark.empty() ? words : padToWidth(words, 52) + styled("  ; " + remark, Style::Dim));
    }
    text += "\n";
  }
  return text;
}

std::string machineCodeText(const results::MachineCode& code) {
  std::string text = fmt::format("Event {} on {}, {}\n", code.event.id, printable(code.device), printable(code.driver));
  if (code.estimate)
    text += fmt::format("All figures are estimates: that chip is not here, and Dawn made the SPIR-V for {}.\n",
                        printable(code.spirvFor));
  text += "Cycles are the compiler's model, which guesses how often loops run.\n";
  for (const results::Executable& stage : code.stages) {
    const results::Executable* before = &stage;
    for (const results::Executable& each : code.original ? std::span(*code.original) : std::span(&stage, 1)) {
      if (each.name == stage.name) before = &each;
    }
    text += figuresText(stage, *before);
  }
  return text + findingsText(code.findings);
}

}  // namespace framescope::report
