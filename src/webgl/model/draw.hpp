#pragma once

#include "webgl/model/state.hpp"

// What one draw asks for, and what it takes from the state.
namespace framescope::webgl {

/// The arguments of any of WebGL's draws.
struct DrawArguments {
  /// A multi-draw has several.
  struct Part {
    uint32_t count = 0;
    /// The first vertex, or the indices' offset in bytes.
    uint32_t start = 0;
    uint32_t instances = 1;
  };
  Enum mode = 0;
  /// 0 with no indices.
  Enum indexType = 0;
  std::vector<Part> parts;

  static DrawArguments of(const Call& draw);
  uint32_t indexBytes() const { return indexType == GL_UNSIGNED_BYTE ? 1 : indexType == GL_UNSIGNED_SHORT ? 2 : 4; }
  /// With every instance.
  uint64_t vertices() const;
  /// `indices` are the whole buffer's, and are needed only where one of them may start a strip again.
  uint64_t primitives(ByteView indices = {}) const;
};

/// What one of a program's samplers reads.
struct SampledTexture {
  /// With an element's index.
  std::string uniform;
  const ValueType* type = nullptr;
  uint32_t unit = 0;
  /// Either may be none.
  ObjectId texture{};
  ObjectId sampler{};

  /// The variable of the shader that is or holds it.
  std::string variable() const { return uniform.substr(0, uniform.find_first_of("[.")); }
  /// The sampler's if there is one, or else the texture's, or else WebGL's default.
  Enum parameter(const State& state, Enum name) const;
};

std::vector<SampledTexture> sampledTextures(const State& state, ObjectId context);

struct UsedAttribute {
  std::string name;
  uint32_t location = 0;
  /// Null where it has one value for all vertices.
  const Attribute* array = nullptr;
};

/// A matrix has one for each column.
std::vector<UsedAttribute> usedAttributes(const State& state, ObjectId context);

inline bool usesMipmaps(Enum minFilter) { return minFilter != GL_NEAREST && minFilter != GL_LINEAR; }

/// The depth or stencil that a draw would test against, or null.
const Attachment* testedAttachment(const State& state, ObjectId context, Enum point);
bool writesDepthOrStencil(const State& state, ObjectId context);
/// Of the smallest attachment.
Extent framebufferSize(const State& state, ObjectId context);
uint32_t framebufferSamples(const State& state, ObjectId context);

}  // namespace framescope::webgl
