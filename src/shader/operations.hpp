#pragma once

#include "shader/costs.hpp"

// The part of the cost model that the languages share: what their built-in functions come down to.
namespace framescope::shader {

/// What the bound texture and sampler make of a sample.
struct Sampling {
  bool nearest = false;
  bool blendsMips = false;
  bool srgb = false;
};

/// Adds a built-in function, by its name in WGSL. `components` are those of its widest argument.
void addLowering(std::string_view function, double components, OperationMix& mix);
void addSampling(Sampling sampling, bool compares, OperationMix& mix);

/// Of running the operations in so many lanes. `weights` are nanoseconds for one operation in one lane.
Cost costOf(const OperationMix& operations, const OperationMix& weights, double lanes);

/// Some of a shader's text, on one line and short.
std::string excerpt(std::string_view text);

}  // namespace framescope::shader
