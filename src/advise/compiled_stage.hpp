#pragma once

#include "advise/finding.hpp"

namespace framescope::advise {

/// What a driver made of one stage of an event.
struct CompiledStage {
  static constexpr const char* kFewerLiveValues =
      "Keep fewer values alive at once: load them where they are used, shorten local arrays, use f16, or split the "
      "pass.";

  const native::MachineCode& code;
  const native::Executable& program;

  /// The driver's first program for each stage that was compiled.
  static std::vector<CompiledStage> allIn(const Facts& facts) {
    std::vector<CompiledStage> stages;
    for (const native::MachineCode& code : facts.machineCode) {
      for (const native::Executable& program : code.stages) {
        if (&program == code.stages.data() || stages.back().program.source.stage != program.source.stage)
          stages.push_back({code, program});
      }
    }
    return stages;
  }

  Finding finding(std::string_view kind, const Evidence& evidence) const {
    return {kind, {evidence}, code.event, code.arch.empty() ? Basis::Counted : Basis::Modelled};
  }

  std::string subject(const frame::Model& model) const {
    const std::string_view label = model.label(model.pipeline(model.event(code.event)));
    return fmt::format("The {} shader of event {}{}", stageName(program.source.stage), code.event,
                       label.empty() ? "" : fmt::format(" ('{}')", label));
  }

  std::string chip() const { return code.arch.empty() ? code.device : code.arch + " (an estimate)"; }
};

}  // namespace framescope::advise
