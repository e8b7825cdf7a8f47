#include "webgpu/rewrite/fragment_stage.hpp"

#include "shader/wgsl/generated_names.hpp"

namespace framescope::webgpu {

void FragmentSwapper::swap(Value& pipeline, const StageShader& shader, const std::string& code) {
  static const wgsl::Module kEmpty("");
  auto& [module, entryPoint] = made_[{shader.entry, code}];
  if (entryPoint.empty()) {
    const wgsl::GeneratedNames names(shader.entry ? *shader.module : kEmpty);
    const std::string keep = shader.entry ? names.keepFunction(shader.entry->bindings) : names.keepFunction({});
    const std::string source = fmt::format("{}\n{}{}", names.edits().apply(), keep, names.expand(code));
    module = editor_.make(Op::createShaderModule, Dict{{"code", source}});
    entryPoint = names.expand("$main");
  }
  Value& stage = pipeline.at("fragment");
  stage.at("module") = module;
  stage.at("entryPoint") = entryPoint;
  if (!shader.entry) stage.erase("constants");
}

bool writesDepthOrStencil(const Value& pipeline) {
  const Value& depthStencil = pipeline["depthStencil"];
  bool writesStencil = false;
  for (const char* face : {"stencilFront", "stencilBack"}) {
    for (const char* outcome : {"failOp", "depthFailOp", "passOp"})
      writesStencil |= depthStencil[face][outcome].text("keep") != "keep";
  }
  return depthStencil["depthWriteEnabled"].flag() || (writesStencil && depthStencil["stencilWriteMask"].u32(1) != 0);
}

}  // namespace framescope::webgpu
