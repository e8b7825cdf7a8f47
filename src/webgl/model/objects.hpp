#pragma once

#include <map>
#include <memory>

#include "webgl/model/formats.hpp"

// WebGL's objects, each as it is at one moment.
namespace framescope::webgl {

struct Object {
  ObjectId context{};
  std::string label;
  /// WebGL keeps it for as long as a framebuffer or a vertex array has it.
  bool deleted = false;
  friend bool operator==(const Object&, const Object&) = default;
};

using Parameters = std::map<Enum, double>;

struct Level {
  Extent size;
  const Format* format = nullptr;
  friend bool operator==(const Level&, const Level&) = default;
};

/// A texture, a renderbuffer, or a canvas's colour or depth.
struct Surface : Object {
  /// GL_RENDERBUFFER for the last two, and 0 for a texture that has never been bound.
  Enum target = 0;
  bool ofCanvas = false;
  uint32_t samples = 1;
  /// Of a texture that texStorage made.
  uint32_t fixedLevels = 0;
  /// By mip level and a cube's face.
  std::map<std::pair<uint32_t, uint32_t>, Level> levels;
  Parameters parameters;
  /// Before the frame: `contents` steps, or the calls that upload compressed data.
  Calls contents;

  bool isTexture() const { return target != GL_RENDERBUFFER; }
  bool isLayered() const { return target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY; }
  /// The first, or null.
  const Level* base() const { return levels.empty() ? nullptr : &levels.begin()->second; }
  const Level* find(uint32_t level, uint32_t layer) const {
    return findIn(levels, {level, target == GL_TEXTURE_CUBE_MAP ? layer : 0});
  }
  /// The target that names one layer in a call.
  Enum targetOf(uint32_t layer) const {
    return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
  }
  uint32_t levelCount() const { return levels.empty() ? 0 : levels.rbegin()->first.first + 1; }
  /// Gives each face the levels from `first` up to `end`, each half the size of the one before.
  void setLevels(Level level, uint32_t first, uint32_t end);
  bool hasShapeOf(const Surface& other) const {
    return target == other.target && samples == other.samples && fixedLevels == other.fixedLevels &&
           levels == other.levels;
  }
};

struct BufferObject : Object {
  /// GL_ELEMENT_ARRAY_BUFFER or GL_ARRAY_BUFFER, which stands for all others; 0 if it has never been bound.
  Enum target = 0;
  uint64_t size = 0;
  Enum usage = GL_STATIC_DRAW;
  /// Before the frame.
  std::optional<Blob> contents;
};

struct Attachment {
  ObjectId surface{};
  uint32_t level = 0;
  /// Or a cube's face.
  uint32_t layer = 0;
  uint32_t views = 0;
  friend bool operator==(const Attachment&, const Attachment&) = default;
};

struct Framebuffer : Object {
  /// The one that the page binds as null. Its colour is attached as any other's.
  bool ofCanvas = false;
  std::map<Enum, Attachment> attachments;
  std::vector<Enum> drawBuffers{GL_COLOR_ATTACHMENT0};
  Enum readBuffer = GL_COLOR_ATTACHMENT0;

  /// GL_DEPTH_ATTACHMENT and GL_STENCIL_ATTACHMENT also find one that serves as both.
  const Attachment* find(Enum point) const;
  friend bool operator==(const Framebuffer&, const Framebuffer&) = default;
};

struct Attribute {
  ObjectId buffer{};
  bool enabled = false;
  uint32_t divisor = 0;
  uint32_t size = 4;
  Enum type = GL_FLOAT;
  bool normalised = false;
  bool integer = false;
  uint32_t stride = 0;
  uint64_t offset = 0;

  uint32_t componentBytes() const {
    return type <= GL_UNSIGNED_BYTE ? 1 : type <= GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 2 : 4;
  }
  bool isPacked() const { return type > GL_HALF_FLOAT; }
  /// A stride of 0 means that they lie end to end.
  uint32_t step() const { return stride > 0 ? stride : isPacked() ? 4 : size * componentBytes(); }
  friend bool operator==(const Attribute&, const Attribute&) = default;
};

struct VertexArray : Object {
  ObjectId indices{};
  std::map<uint32_t, Attribute> attributes;
  friend bool operator==(const VertexArray&, const VertexArray&) = default;
};

struct Sampler : Object {
  Parameters parameters;
  friend bool operator==(const Sampler&, const Sampler&) = default;
};

struct Feedback : Object {
  /// By index, the call that bound each buffer.
  std::map<uint32_t, Call> buffers;
  bool active = false;
  bool paused = false;
  friend bool operator==(const Feedback&, const Feedback&) = default;
};

struct Uniform {
  /// An array's ends in "[0]".
  std::string name;
  const ValueType* type = nullptr;
  /// Of all its elements. A matrix goes by columns.
  std::vector<double> values;

  /// The call that gives it these values.
  Call setter(ObjectId context) const;
};

/// One link of a page's program.
struct Program : Object {
  /// That of gl.createProgram in docs/file-format.md.
  std::shared_ptr<const Value> descriptor;
  std::vector<Uniform> uniforms;
  std::map<std::string, uint32_t, std::less<>> blockBindings;

  static Program from(ObjectId context, const Value& descriptor);
  const Value& operator[](std::string_view key) const { return (*descriptor)[key]; }
  std::string_view source(Stage stage) const { return (*this)[stageName(stage)].text(); }
  void edit(std::string_view key, Value value);
  void setSource(Stage stage, std::string text) { edit(stageName(stage), std::move(text)); }
  /// Follows a call of uniform*. Gives whether that changed anything.
  bool set(const Call& call);
};

}  // namespace framescope::webgl
