#pragma once

#include <mutex>

#include "base/error.hpp"
#include "shader/glsl/module.hpp"
#include "webgl/model/state.hpp"

namespace framescope::webgl {

inline constexpr Stage kStages[] = {Stage::Vertex, Stage::Fragment};

/// Parses each shader once. Any thread may ask.
class ShaderCache {
 public:
  /// It may not be valid.
  const glsl::Module& of(const Context& context, std::string_view source, Stage stage) const {
    const std::vector<std::string> extensions = context.extensions();
    const std::lock_guard lock(mutex_);
    auto& module = modules_[{hashOf(asBytes(source)), stage, extensions}];
    if (!module) module = std::make_unique<glsl::Module>(std::string(source), stage, extensions);
    return *module;
  }

  /// Throws Error(BadInput) if it is not.
  const glsl::Module& valid(const Context& context, std::string_view source, Stage stage) const {
    const glsl::Module& module = of(context, source, stage);
    if (!module.valid()) throw inputError("framescope cannot read the shader:\n{}", module.errorText(stageName(stage)));
    return module;
  }

  const glsl::Module& of(const State& state, const Program& program, Stage stage) const {
    return of(state.context(program.context), program.source(stage), stage);
  }

  /// Whether that stage uses a variable, or else cannot be read.
  bool mayUse(const State& state, const Program& program, Stage stage, std::string_view variable) const {
    const glsl::Module& module = of(state, program, stage);
    return module.valid() ? module.uses(variable) : program.source(stage).find(variable) != std::string_view::npos;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::tuple<Hash, Stage, std::vector<std::string>>, std::unique_ptr<glsl::Module>> modules_;
};

}  // namespace framescope::webgl
