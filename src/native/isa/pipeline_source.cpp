#include "native/isa/pipeline_source.hpp"

#include "base/process.hpp"
#include "base/terminal.hpp"
#include "common/protocol.hpp"
#include "webgpu/model/descriptor_edits.hpp"

namespace framescope::native {
namespace {

browser::Options recordingOptions(browser::Options options, const std::filesystem::path& folder) {
  if (!runningAsRoot()) note("The GPU process's sandbox is off, so that the pipeline can be saved from it.");
  // Nothing is timed.
  options.quiet = true;
  options.environment[protocol::kPipelineFolder] = pathText(folder);
  return withLayer(options, usesSoftware(options), folder);
}

/// Collects the calls that make one pipeline. They number their objects from 1, so each request replaces the last's.
class PipelineCalls {
 public:
  explicit PipelineCalls(const webgpu::Model& model) : model_(model) {}

  ObjectId add(Op op, Value descriptor) {
    const ObjectId id{static_cast<uint32_t>(calls.size() + 1)};
    calls.push_back({op, ObjectId::None, {std::move(descriptor)}, id});
    return id;
  }

  /// Replaces the model's objects with copies.
  void addParts(Value& value) {
    value.editLeaves([&](Value& leaf) {
      auto* id = leaf.getIf<ObjectId>();
      if (!id) return;
      Value descriptor = model_.descriptor(*id);
      addParts(descriptor);
      *id = add(model_.creation(*id).op, std::move(descriptor));
    });
  }

  Calls calls;

 private:
  const webgpu::Model& model_;
};

}  // namespace

PipelineSource::PipelineSource(const browser::Options& options)
    : browser_(recordingOptions(options, folder_.path())), player_(browser_, "player.js", browser_.adapter()) {}

PipelineSource::Saved PipelineSource::save(const webgpu::Model& model, const frame::Event& event,
                                           const webgpu::Shaders& shaders) {
  Saved saved{folder_.path() / fmt::format("{}.pipeline", ++requests_)};
  const Call& creation = model.creation(model.pipeline(event));
  webgpu::gpu::Pipeline::Copy descriptor = model.pipelineOf(event);
  PipelineCalls pipeline(model);
  Value layout = descriptor.layout();
  pipeline.addParts(layout);
  descriptor.setLayout(layout);
  for (const shader::StageCode& code : shaders.stages) {
    const std::string& label = saved.labels.emplace_back(
        fmt::format("{}{}-{}-{}", protocol::kWantedShader, requests_, stageName(code.stage), code.sourceHash()));
    // Dawn would answer a text that it has seen from its cache, with no call to Vulkan.
    const webgpu::gpu::ShaderModule::New module{.label = label, .code = code.source + "\n// " + label};
    editStage(descriptor, code.stage).setModule(pipeline.add(Op::createShaderModule, module));
  }
  pipeline.add(creation.op, descriptor.value());
  player_.execute(pipeline.calls);
  if (!std::filesystem::exists(saved.file)) {
    const LayerLog log = readLayerLog(folder_.path());
    throw browserError("the browser's pipeline could not be saved: {}",
                       !log.problems.empty() ? log.problems[0]
                       : log.foundDevice     ? "this browser makes it in a way that framescope does not know"
                                             : "its WebGPU did not go through the layer. " + layerRequirements());
  }
  return saved;
}

}  // namespace framescope::native
