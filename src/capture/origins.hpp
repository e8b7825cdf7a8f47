#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Where in the page's own code its calls and its shaders' lines come from, and what its engine calls them.
namespace framescope::capture {

/// One level of the page's JavaScript stack, in the original source where a source map gave it.
struct StackFrame {
  std::string function;
  std::string url;
  /// Both count from 1.
  uint32_t line = 0;
  uint32_t column = 0;
  /// The text of that line, or of the part around the column if it is long. Empty if it could not be had.
  std::string source;
  /// The file on this machine that has that line, if one was found.
  std::string file;
  /// Whether a source map's ignore list says that it is not the page's own code.
  bool ignored = false;

  friend bool operator==(const StackFrame&, const StackFrame&) = default;
};

/// The innermost level first.
using Stack = std::vector<StackFrame>;

/// What an engine drew. web/probe/engines gives it.
struct Subject {
  /// The names that the page gave, which may be empty, and the engine's words for their kinds.
  std::string object;
  std::string type;
  std::string material;
  std::string materialType;
  /// Such as "shadow". Empty for the object as it is seen.
  std::string role;
  /// They tell namesakes apart. 0 for none.
  uint32_t objectId = 0;
  uint32_t materialId = 0;

  explicit operator bool() const { return objectId != 0; }
  /// With no name of its own, an object goes by its material's, or else by its kind.
  const std::string& objectName() const { return !object.empty() ? object : !material.empty() ? material : type; }
  const std::string& materialName() const { return material.empty() ? materialType : material; }
  /// Such as "ball (steel, shadow)".
  std::string name() const;

  friend bool operator==(const Subject&, const Subject&) = default;
};

/// An index into Origins::places, or negative where the page's own line is unknown.
using PlaceId = int;

struct Origin {
  /// The line that made the call or, for an engine's object, the one that added it.
  PlaceId place = -1;
  Subject subject;

  friend bool operator==(const Origin&, const Origin&) = default;
};

struct ShaderLine {
  uint32_t line = 0;
  /// Where it was written, or the line that made the node which generated it.
  PlaceId place = -1;
  /// What an engine generated it for, such as "shadows".
  std::string feature;

  friend bool operator==(const ShaderLine&, const ShaderLine&) = default;
};

struct Origins {
  std::string engine;
  std::vector<StackFrame> places;
  /// By Call::stack, less one.
  std::vector<Origin> calls;
  /// By the hash of a shader's text: the lines of which anything is known, in order.
  std::map<std::string, std::vector<ShaderLine>> shaders;

  const StackFrame* findPlace(PlaceId id) const {
    return id >= 0 && static_cast<size_t>(id) < places.size() ? &places[id] : nullptr;
  }

  friend bool operator==(const Origins&, const Origins&) = default;
};

}  // namespace framescope::capture
