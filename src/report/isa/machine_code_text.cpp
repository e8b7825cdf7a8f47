#include <fmt/ranges.h>

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "report/isa/machine_code.hpp"

namespace framescope::report {
namespace {

constexpr std::pair<const char*, const char*> kFigureWords[] = {{"vgprs", "Vector registers"},
                                                                {"sgprs", "Scalar registers"},
                                                                {"registers", "Registers"},
                                                                {"spills", "Spills"},
                                                                {"scratchBytes", "Scratch bytes"},
                                                                {"sharedBytes", "Shared bytes"},
                                                                {"instructionCount", "Instructions"},
                                                                {"cycles", "Cycles, one wave alone"},
                                                                {"cyclesPerWave", "Cycles, waves overlapped"}};

std::string titleOf(const native::Executable& stage) {
  return styled(fmt::format("{} shader, waves of {}", stageName(stage.source.stage), stage.waveSize), Style::Bold);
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

std::vector<std::pair<std::string, std::string>> figureRows(const native::Executable& stage) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const auto& [key, words] : kFigureWords) {
    if (stage.figures.contains(key)) rows.emplace_back(words, countText(stage.figure(key)));
  }
  if (const auto& occupancy = stage.occupancy) {
    rows.emplace_back("Occupancy", fmt::format("{} of {} waves", occupancy->waves, occupancy->slots));
  }
  return rows;
}

std::string figuresText(const native::Executable& stage, const native::Executable* original) {
  std::string text = "\n" + titleOf(stage) + "\n";
  const auto before = original ? figureRows(*original) : figureRows(stage);
  for (const auto& [words, value] : figureRows(stage)) {
    const auto old = std::ranges::find(before, words, &std::pair<std::string, std::string>::first);
    const bool changed = old != before.end() && old->second != value;
    text += fmt::format("  {:26}{}{}\n", words, changed ? old->second + " → " : "", value);
  }
  if (stage.instructions.empty()) return text;
  std::vector<std::string> mix;
  for (const auto& [unit, count] : instructionMix(stage)) mix.push_back(fmt::format("{} {}", nameOf(unit), count));
  const size_t total = stage.instructions.size(), matched = matchedCount(stage);
  return text + fmt::format("  {:26}{}\n  {:26}{} of {}; {:.0f}% unmatched\n", "Mix", fmt::join(mix, ", "),
                            "Tied to a source line", matched, total,
                            100.0 * static_cast<double>(total - matched) / static_cast<double>(total));
}

}  // namespace

std::string listingText(const native::MachineCode& code) {
  std::string text;
  for (const native::Executable& stage : code.stages) {
    if (stage.disassembly.empty()) continue;
    text += titleOf(stage) + "\n";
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

std::string machineCodeText(const webgpu::Model& model, const native::MachineCode& code,
                            const native::MachineCode* original) {
  std::string text = fmt::format("Event {} on {}, {}\n", code.event, printable(code.device), printable(code.driver));
  if (!code.arch.empty()) {
    text += fmt::format("All figures are estimates: that chip is not here, and Dawn made the SPIR-V for {}.\n",
                        printable(code.adapter.name()));
  }
  text += "Cycles are the compiler's model, which guesses how often loops run.\n";
  for (const native::Executable& stage : code.stages) {
    const native::Executable* before = nullptr;
    for (const native::Executable& each : (original ? *original : code).stages) {
      if (each.name == stage.name) before = &each;
    }
    text += figuresText(stage, before);
  }
  const std::vector<Finding> findings = machineCodeFindings(model, code);
  return text + findingsText(findings, findings.size());
}

}  // namespace framescope::report
