#include "native/isa/machine_code.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "native/isa/pipeline_source.hpp"
#include "native/isa/source_lines.hpp"
#include "native/isa/statistics.hpp"

namespace framescope::native {
namespace {

void readListing(Executable& stage, const Json& listings, const Json& answer) {
  if (listings.contains("GEN Assembly")) {
    stage.disassembly = listings["GEN Assembly"];
    stage.instructions = readIntelListing(stage.disassembly);
  } else if (listings.contains("ACO IR") && listings.contains("Assembly")) {
    stage.disassembly = listings["Assembly"];
    stage.instructions =
        readAmdListing(stage.disassembly, {.rdna = answer.at("leastWaveSize") == 32,
                                           .usesScratch = stage.figures.scratchBytes > 0U,
                                           .fetchesVertices = stage.source.stage == shader::Stage::Vertex});
  } else {
    for (const auto& [name, text] : listings.items()) {
      if (name.find("ssembly") != std::string::npos || name.find("ISA") != std::string::npos) stage.disassembly = text;
    }
  }
  const wgsl::Module module(stage.source.source);
  if (const wgsl::EntryPoint* entry = module.findEntryPoint(stage.source.stage, stage.source.entryPoint)) {
    tieToLines(stage.instructions, module, *entry);
  }
}

void checkShaderNames(const Json& answer, const std::vector<std::string>& labels) {
  for (const std::string& label : labels) {
    const auto names = [&](const Json& name) { return name.get<std::string>().find(label) != std::string::npos; };
    if (std::ranges::none_of(answer.at("shaders"), names)) {
      throw browserError("the pipeline that the browser made has other shaders than the event, so it is not shown");
    }
  }
}

}  // namespace

MachineCodeSession::MachineCodeSession(browser::Options options, std::string arch)
    : arch_(std::move(arch)), driver_(arch_) {
  if (options.attaches() && arch_.empty()) {
    throw inputError("the GPU of a running browser cannot be asked for machine code. Choose a chip with --arch");
  }
  options.connect.clear();
  options.android = false;
  source_ = std::make_unique<PipelineSource>(options);
}

MachineCodeSession::~MachineCodeSession() = default;

browser::Browser& MachineCodeSession::browser() { return source_->browser(); }

MachineCode MachineCodeSession::compile(const frame::Model& any, const frame::Event& event,
                                        const std::optional<frame::Revision>& revision) {
  const webgpu::Model& model = webgpu::Model::of(any);
  const webgpu::Shaders shaders = shadersOf(model, event, revision ? &revision->change : nullptr);
  const PipelineSource::Saved saved = source_->save(model, event, shaders);
  const Json answer = driver_.compile(saved.file);
  checkShaderNames(answer, saved.labels);
  MachineCode code{event.id, arch_, answer.at("device"), answer.at("driver"), browser().adapter()};
  for (const shader::StageCode& source : shaders.stages) {
    for (const Json& executable : answer["executables"]) {
      if (executable.at("stage") != stageName(source.stage)) continue;
      Executable& stage = code.stages.emplace_back(
          Executable{source, source.sourceHash(), executable.at("name"), executable.at("waveSize")});
      readStatistics(stage, executable, answer);
      readListing(stage, executable.at("listings"), answer);
    }
  }
  if (std::ranges::any_of(code.stages, [](const Executable& stage) { return stage.instructions.empty(); })) {
    code.warnings.emplace_back(
        "this driver gives no disassembly that framescope can read, so there is no instruction mix");
  }
  if (const Json& ignored = answer.at("ignoredStructures"); !ignored.empty()) {
    code.warnings.push_back(fmt::format("some pipeline state was left out (VkStructureType {})", toText(ignored)));
  }
  return code;
}

}  // namespace framescope::native
