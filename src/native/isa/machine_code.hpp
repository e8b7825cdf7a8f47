#pragma once

#include <map>
#include <memory>
#include <optional>

#include "browser/browser.hpp"
#include "frame/model.hpp"
#include "native/isa/driver.hpp"
#include "native/isa/instruction.hpp"
#include "results/results.hpp"

// What a driver makes of the shaders of one draw or dispatch. docs/machine-code.md gives the method.
namespace framescope::native {

class PipelineSource;

struct Occupancy {
  /// That fit on one SIMD at once, of how many it has room for.
  uint32_t waves = 0;
  uint32_t slots = 0;
};

/// One program. A driver may make several for a stage, of different wave sizes.
struct Executable {
  shader::StageCode source;
  std::string sourceHash;
  /// The driver's.
  std::string name;
  uint32_t waveSize = 0;
  results::Figures figures;
  std::optional<Occupancy> occupancy;
  /// All that it gives, under its own names.
  std::vector<std::pair<std::string, double>> statistics;
  /// Either is empty where the driver has none, or none that we can read.
  std::string disassembly;
  std::vector<Instruction> instructions;
  /// By source line, once a line profile has been matched to it.
  std::map<uint32_t, uint64_t> lineExecutions;
};

struct MachineCode {
  EventId event = 0;
  /// The chip that the driver posed as. Empty for this machine's own.
  std::string arch;
  std::string device;
  std::string driver;
  /// The one for which Dawn made the SPIR-V.
  browser::AdapterInfo adapter;
  std::vector<Executable> stages;
  std::vector<std::string> warnings;
};

/// Stays open across questions. It starts a browser of its own, with the Vulkan layer in it.
class MachineCodeSession {
 public:
  /// See Driver for `arch`.
  MachineCodeSession(browser::Options options, std::string arch);
  ~MachineCodeSession();

  browser::Browser& browser();
  /// Of the event's own shaders, or of a revision.
  MachineCode compile(const frame::Model& any, const frame::Event& event,
                      const std::optional<frame::Revision>& revision = {});

 private:
  std::string arch_;
  Driver driver_;
  std::unique_ptr<PipelineSource> source_;
};

}  // namespace framescope::native
