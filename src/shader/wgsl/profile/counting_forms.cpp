#include "shader/wgsl/profile/counting_forms.hpp"

namespace framescope::wgsl {

std::vector<CountingOptions> countingForms(const Module& module, const EntryPoint& entry) {
  CountingOptions options{.binding = freeBinding(module), .waves = true};
  options.vertexBinding = freeBinding(module, options.binding + 1);
  options.vertices = {.indices = FetchedIndices{}, .count = 3};
  for (const IoVariable& input : entry.inputs) {
    if (!input.location) continue;
    const Type* scalar = input.type->leaf();
    const char* format = scalar->isFloat() ? "float32x4" : scalar->is(TypeKind::I32) ? "sint16x4" : "uint8x4";
    options.vertices.attributes.push_back({.location = *input.location, .format = format, .stride = 16});
  }
  std::vector<CountingOptions> forms{options};
  if (entry.stage == Stage::Fragment) {
    options.blended = BlendedOutput{.targets = 2};
    forms.push_back(options);
  }
  return forms;
}

}  // namespace framescope::wgsl
