#pragma once

#include "shader/wgsl/profile/vertex_fetch.hpp"
#include "webgpu/rewrite/rerun.hpp"

namespace framescope::webgpu {

/// Runs a form of a draw's vertex shader that is a compute shader, and fetches its own inputs.
class VerticesInCompute {
 public:
  /// `arguments` are the draw's, in the order of its direct form.
  VerticesInCompute(const Model& model, const Event& draw, const std::vector<uint32_t>& arguments);

  const wgsl::VertexFetch& fetch() const { return fetch_; }
  uint64_t vertices() const { return uint64_t{fetch_.count} * fetch_.instanceCount; }
  /// The vertex stage of `shaders` is that form of `entry`, with the vertices at `binding`.
  void dispatch(Rerun& rerun, Shaders shaders, const wgsl::EntryPoint& entry, uint32_t binding, uint64_t count) const;

 private:
  struct Packed {
    ObjectId buffer;
    uint64_t offset, size, packedAt;
  };

  /// Finds room for the range that a set call binds, and gives the place of its first byte.
  uint32_t pack(const Model& model, const Call* set, size_t bufferArgument, std::string_view what);

  wgsl::VertexFetch fetch_;
  std::vector<Packed> packed_;
  uint64_t packedBytes_ = 0;
};

}  // namespace framescope::webgpu
