#include "webgpu/rewrite/fragment_stage.hpp"

#include "shader/wgsl/generated_names.hpp"

namespace framescope::webgpu {

void FragmentSwapper::swap(gpu::Pipeline::Edit pipeline, const StageShader& shader, const std::string& code) {
  static const wgsl::Module kEmpty("");
  auto& [module, entryPoint] = made_[{shader.entry, code}];
  if (entryPoint.empty()) {
    const wgsl::GeneratedNames names(shader.entry ? *shader.module : kEmpty);
    const std::string keep = shader.entry ? names.keepFunction(shader.entry->bindings) : names.keepFunction({});
    const std::string source = fmt::format("{}\n{}{}", names.edits().apply(), keep, names.expand(code));
    module = editor_.make(gpu::ShaderModule::New{.code = source});
    entryPoint = names.expand("$main");
  }
  pipeline.editFragment().setModule(module);
  pipeline.editFragment().setEntryPoint(entryPoint);
  if (!shader.entry) pipeline.editFragment().eraseConstants();
}

bool writesDepthOrStencil(gpu::Pipeline pipeline) {
  const auto state = pipeline.depthStencil();
  bool writesStencil = false;
  for (const auto face : {state.stencilFront(), state.stencilBack()})
    writesStencil |= face.failOp() != "keep" || face.depthFailOp() != "keep" || face.passOp() != "keep";
  return state.depthWriteEnabled() || (writesStencil && state.stencilWriteMask() != 0);
}

}  // namespace framescope::webgpu
