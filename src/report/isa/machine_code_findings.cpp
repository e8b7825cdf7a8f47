#include <set>

#include "base/json.hpp"
#include "base/units.hpp"
#include "report/isa/machine_code.hpp"
#include "report/shader/profile_json.hpp"

namespace framescope::report {
namespace {

/// A SIMD with no more than one in this many of its waves has little to run while one waits for memory.
constexpr uint32_t kLowOccupancyDivisor = 4;

constexpr const char* kFewerLiveValues =
    "Keep fewer values alive at once: load them where they are used, shorten local arrays, use f16, or split the pass.";

void addFindings(std::vector<Finding>& findings, const native::Executable& stage, const std::string& subject,
                 const std::string& chip) {
  // Scalar registers spill into spare vector ones, which costs little.
  const uint64_t spills = stage.figure("spills") - stage.figure("spilledSgprs"), scratch = stage.figure("scratchBytes");
  if (spills > 0) {
    findings.push_back(
        {.kind = "spills",
         .text = fmt::format("{} runs out of registers {}: {} to memory.", subject, chip, counted(spills, "spill")),
         .details = {kFewerLiveValues}});
  } else if (scratch > 0) {
    findings.push_back(
        {.kind = "scratch",
         .text = fmt::format("{} keeps {} a {} in scratch memory {}.", subject, sizeText(scratch),
                             stage.figures.contains("vgprs") ? "wave" : "thread", chip),
         .details = {"That usually comes from a large local array with an index that is not constant."}});
  }
  if (const auto& occupancy = stage.occupancy;
      occupancy && occupancy->waves * kLowOccupancyDivisor <= occupancy->slots) {
    const uint64_t shared = stage.source.stage == shader::Stage::Compute ? stage.figure("sharedBytes") : 0;
    findings.push_back(
        {.kind = "low-occupancy",
         .text = fmt::format("{} leaves room for only {} of {} waves {}, with {} vector registers{}.", subject,
                             occupancy->waves, occupancy->slots, chip, stage.figure("vgprs"),
                             shared > 0 ? fmt::format(" and {} of workgroup memory", sizeText(shared)) : ""),
         .details = {
             "That matters if it waits for textures or buffers, since few other waves can run meanwhile.",
             shared > 0 ? "Use fewer registers, or less workgroup memory for each invocation." : kFewerLiveValues}});
  }
}

}  // namespace

std::vector<Finding> machineCodeFindings(const webgpu::Model& model, const native::MachineCode& code) {
  const std::string chip = code.arch.empty() ? "on " + code.device : fmt::format("on {} (an estimate)", code.arch);
  const std::string_view label = model.label(model.pipeline(model.event(code.event)));
  std::vector<Finding> findings;
  std::set<shader::Stage> seen;
  for (const native::Executable& stage : code.stages) {
    if (!seen.insert(stage.source.stage).second) continue;
    addFindings(findings, stage,
                fmt::format("The {} shader of event {}{}", stageName(stage.source.stage), code.event,
                            label.empty() ? "" : fmt::format(" ('{}')", label)),
                chip);
  }
  for (Finding& finding : findings) {
    finding.event = code.event;
    finding.basis = code.arch.empty() ? "counted" : "modelled";
  }
  return findings;
}

void addMachineCode(Json& data, std::vector<Finding>& findings, native::MachineCodeSession& session,
                    const webgpu::Model& model, std::span<const frame::ShaderProfile> shaders) {
  std::vector<Finding> found;
  data["machineCode"] = Json::array();
  for (const frame::ShaderProfile& profile : shaders) {
    const frame::Event& event = model.event(profile.event);
    native::MachineCode code = session.compile(model, event);
    matchLineProfile(code, shaderProfileJson(model, profile));
    data["machineCode"].push_back(machineCodeJson(model, code));
    std::ranges::move(machineCodeFindings(model, code), std::back_inserter(found));
  }
  insertRanked(findings, found);
  data["findings"] = findingsJson(findings);
}

}  // namespace framescope::report
