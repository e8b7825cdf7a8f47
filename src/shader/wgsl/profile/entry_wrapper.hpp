#pragma once

#include "shader/wgsl/generated_names.hpp"
#include "shader/wgsl/profile/vertex_fetch.hpp"

namespace framescope::wgsl {

/// Writes `$main`, an entry point that calls the user's as a plain function. A vertex shader's is a compute shader.
class EntryWrapper {
 public:
  EntryWrapper(const EntryPoint& entry, const GeneratedNames& names, const VertexFetch& vertices);

  const std::string& arguments() const { return arguments_; }
  /// An expression for a built-in. An entry point can take each only once, so the user's is used if there is one.
  std::string builtin(std::string_view name, std::string_view type = "u32");
  /// Such as " -> @location(0) vec4f", or empty.
  std::string ownResult() const;
  /// In a vertex shader's, `body` has `$number`, `$vertex` and `$instance`.
  std::string text(std::string_view result, std::string_view body) const;

 private:
  std::string copied(std::span<const Attribute> attributes) const;
  void fetchArguments(const VertexFetch& vertices);

  const EntryPoint& entry_;
  const GeneratedNames& names_;
  std::string parameters_;
  std::string arguments_;
  std::string opening_;
};

}  // namespace framescope::wgsl
