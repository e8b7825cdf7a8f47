#pragma once

#include <map>
#include <unordered_map>

#include "shader/wgsl/module.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

struct StageShader {
  const wgsl::Module* module = nullptr;
  /// Null if the pipeline has no such stage, or its shader cannot be read.
  const wgsl::EntryPoint* entry = nullptr;
};

/// What shaders do with a binding.
struct ShaderUsage {
  bool beforeRaster = false;
  /// Whether it is declared so that they may write it, and whether some statement may really do so.
  bool writes = false;
  bool changes = false;
  /// Of a buffer: whether some statement may depend on what it holds.
  bool fetched = false;
  /// Of a texture: read through a sampler, read by texel coordinates, asked for its size, or bound as storage.
  bool sampled = false;
  bool loaded = false;
  bool measured = false;
  bool storage = false;
  /// Of a sampler: used on depth or integers, which cannot be filtered.
  bool unfilterable = false;

  ShaderUsage& operator|=(const ShaderUsage& other);
};

struct BindingUse : Binding {
  ShaderUsage usage;
};

/// Which of the bindings that are set a draw or dispatch really uses. A shader that cannot be read is taken to use all
/// of them, in every way.
class ShaderUses {
 public:
  explicit ShaderUses(const Model& model) : model_(model) {}

  StageShader stage(ObjectId pipeline, Stage stage);
  std::vector<BindingUse> of(const Event& event);

 private:
  struct PipelineUses {
    bool readable = true;
    std::map<std::pair<uint32_t, uint32_t>, ShaderUsage> bindings;
  };
  const PipelineUses& ofPipeline(ObjectId pipeline);

  const Model& model_;
  std::unordered_map<ObjectId, wgsl::Module> modules_;
  std::unordered_map<ObjectId, PipelineUses> pipelines_;
};

}  // namespace framescope::webgpu
