#include <algorithm>

#include "report/events.hpp"
#include "report/findings.hpp"
#include "report/isa/machine_code.hpp"

namespace framescope::report {
namespace {

/// More would say nothing.
constexpr size_t kMostPossibleLines = 8;

results::Instruction instructionResult(const native::Executable& stage, const native::Instruction& instruction) {
  results::Instruction result{instruction.text, std::string(nameOf(instruction.unit)), instruction.label,
                              instruction.waitsOn};
  if (instruction.lines.size() == 1) {
    result.line = instruction.lines[0];
    const auto count = stage.lineExecutions.find(instruction.lines[0]);
    if (count != stage.lineExecutions.end()) result.lineExecutions = count->second;
  } else if (instruction.lines.size() <= kMostPossibleLines) {
    result.possibleLines = instruction.lines;
  }
  return result;
}

/// The most common unit first.
results::ByName<uint64_t> instructionMix(const native::Executable& stage) {
  std::map<native::Unit, uint64_t> counts;
  for (const native::Instruction& instruction : stage.instructions) ++counts[instruction.unit];
  results::ByName<uint64_t> mix;
  for (const auto& [unit, count] : counts) mix[nameOf(unit)] = count;
  std::ranges::stable_sort(mix, std::greater(), &std::pair<std::string, uint64_t>::second);
  return mix;
}

results::Executable executableResult(const native::Executable& stage, bool listings) {
  results::Executable result{.stage = std::string(stageName(stage.source.stage)),
                             .name = stage.name,
                             .sourceHash = stage.sourceHash,
                             .waveSize = stage.waveSize,
                             .figures = stage.figures,
                             .mix = instructionMix(stage),
                             .statistics = {stage.statistics.begin(), stage.statistics.end()}};
  if (const auto& occupancy = stage.occupancy)
    result.occupancy = {occupancy->waves, occupancy->slots, 100.0 * occupancy->waves / occupancy->slots};
  const auto unmatched =
      std::ranges::count_if(stage.instructions, [](const auto& each) { return each.lines.size() != 1; });
  if (!stage.instructions.empty())
    result.unmatchedPercent = 100.0 * static_cast<double>(unmatched) / static_cast<double>(stage.instructions.size());
  if (!listings) return result;
  result.disassembly = stage.disassembly;
  auto& instructions = result.instructions.emplace();
  for (const native::Instruction& each : stage.instructions) instructions.push_back(instructionResult(stage, each));
  return result;
}

}  // namespace

results::MachineCode machineCodeResult(const frame::Model& model, const native::MachineCode& code, bool listings) {
  using results::Basis;
  const Basis basis = code.arch.empty() ? Basis::Counted : Basis::Modelled;
  results::MachineCode result{.event = eventResult(model, model.event(code.event)),
                              .device = code.device,
                              .driver = code.driver,
                              .estimate = !code.arch.empty(),
                              .spirvFor = code.adapter.name(),
                              .basis = {{"registers", basis},
                                        {"occupancy", basis},
                                        {"cycles", Basis::Modelled},
                                        {"lineExecutions", Basis::Counted}},
                              .warnings = code.warnings,
                              .findings = wordedFindings({.model = model, .machineCode = {&code, 1}}),
                              .arch = code.arch};
  for (const native::Executable& stage : code.stages) result.stages.push_back(executableResult(stage, listings));
  return result;
}

}  // namespace framescope::report
