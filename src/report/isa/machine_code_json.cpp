#include <algorithm>

#include "base/json.hpp"
#include "report/events.hpp"
#include "report/isa/machine_code.hpp"

namespace framescope::report {
namespace {

/// More would say nothing.
constexpr size_t kMostPossibleLines = 8;

Json instructionJson(const native::Executable& stage, const native::Instruction& instruction) {
  Json json{{"text", instruction.text}, {"unit", nameOf(instruction.unit)}};
  if (!instruction.label.empty()) json["label"] = instruction.label;
  if (!instruction.waitsOn.empty()) json["waitsOn"] = instruction.waitsOn;
  if (instruction.lines.size() == 1) {
    json["line"] = instruction.lines[0];
    const auto count = stage.lineExecutions.find(instruction.lines[0]);
    if (count != stage.lineExecutions.end()) json["lineExecutions"] = count->second;
  } else if (!instruction.lines.empty() && instruction.lines.size() <= kMostPossibleLines) {
    json["possibleLines"] = instruction.lines;
  }
  return json;
}

Json executableJson(const native::Executable& stage, bool listings) {
  Json json{{"stage", stageName(stage.source.stage)},
            {"name", stage.name},
            {"sourceHash", stage.sourceHash},
            {"waveSize", stage.waveSize}};
  for (const auto& [name, value] : stage.figures) json[name] = value;
  if (const auto& occupancy = stage.occupancy) {
    json["occupancy"] = {{"waves", occupancy->waves},
                         {"slots", occupancy->slots},
                         {"percent", 100.0 * occupancy->waves / occupancy->slots}};
  }
  for (const auto& [unit, count] : instructionMix(stage)) json["mix"][std::string(nameOf(unit))] = count;
  if (const size_t total = stage.instructions.size(); total > 0) {
    json["unmatchedPercent"] = 100.0 * static_cast<double>(total - matchedCount(stage)) / static_cast<double>(total);
  }
  for (const auto& [name, value] : stage.statistics) json["statistics"][name] = value;
  if (!listings) return json;
  if (!stage.disassembly.empty()) json["disassembly"] = stage.disassembly;
  json["instructions"] = Json::array();
  for (const native::Instruction& each : stage.instructions)
    json["instructions"].push_back(instructionJson(stage, each));
  return json;
}

}  // namespace

std::vector<std::pair<native::Unit, size_t>> instructionMix(const native::Executable& stage) {
  std::map<native::Unit, size_t> counts;
  for (const native::Instruction& instruction : stage.instructions) ++counts[instruction.unit];
  std::vector<std::pair<native::Unit, size_t>> mix(counts.begin(), counts.end());
  std::ranges::stable_sort(mix, std::greater(), &std::pair<native::Unit, size_t>::second);
  return mix;
}

size_t matchedCount(const native::Executable& stage) {
  return std::ranges::count_if(stage.instructions, [](const auto& each) { return each.lines.size() == 1; });
}

Json machineCodeJson(const webgpu::Model& model, const native::MachineCode& code, bool listings) {
  const char* basis = code.arch.empty() ? "counted" : "modelled";
  Json json{
      {"event", eventJson(model, model.event(code.event))},
      {"device", code.device},
      {"driver", code.driver},
      {"estimate", !code.arch.empty()},
      {"spirvFor", code.adapter.name()},
      {"basis", {{"registers", basis}, {"occupancy", basis}, {"cycles", "modelled"}, {"lineExecutions", "counted"}}},
      {"warnings", code.warnings},
      {"findings", findingsJson(machineCodeFindings(model, code))},
      {"stages", Json::array()}};
  if (!code.arch.empty()) json["arch"] = code.arch;
  for (const native::Executable& stage : code.stages) json["stages"].push_back(executableJson(stage, listings));
  return json;
}

}  // namespace framescope::report
