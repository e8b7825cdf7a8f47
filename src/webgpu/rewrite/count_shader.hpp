#pragma once

#include <span>

#include "frame/shader_profile.hpp"
#include "shader/wgsl/profile/counting.hpp"
#include "webgpu/rewrite/rerun.hpp"

namespace framescope::webgpu {

/// What the adapter offers for counting.
struct CountingSupport {
  bool subgroups = false;
  bool floatBlending = false;
  /// How many rgba32float attachments a pass can have.
  uint32_t floatTargets = 2;
};

struct CountingStream {
  /// Its one read is for `decodeCounts`.
  CallStream stream;
  wgsl::CountingShader shader;
  Coverage coverage = Coverage::All;
  /// With NoEarlyTest, what the shader does.
  std::string obstacle;
  /// How often it runs the event.
  uint32_t runs = 1;
};

struct CountingRequest {
  const Model& model;
  const Event& event;
  /// The stage of `entry` is replaced by its counting form.
  const wgsl::Module& module;
  const wgsl::EntryPoint& entry;
  CountingSupport support;
  /// Two that are free.
  std::span<const uint32_t> bindings;
  /// For a vertex stage: the draw's arguments in the order of its direct form.
  std::vector<uint32_t> drawArguments;
};

/// Runs the event with a counting shader. `shaders` may have extra bindings that were made in `rerun`.
CountingStream countShader(Rerun rerun, Shaders shaders, const CountingRequest& request);

struct Counts {
  std::vector<uint64_t> slots;
  /// A pixel's count passed 2^24, beyond which floats do not add exactly.
  bool rounded = false;
};

Counts decodeCounts(const CountingStream& counting, ByteView read);

}  // namespace framescope::webgpu
