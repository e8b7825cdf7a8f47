#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_fwd.hpp"

namespace framescope::record {

/// A source map (ECMA-426), plain or made of sections.
class SourceMap {
 public:
  struct Source {
    /// With the map's `sourceRoot` before it. Empty if the map does not know it.
    std::string name;
    /// Empty if the map does not hold it.
    std::string text;
    /// Whether the map's ignore list has it.
    bool ignored = false;
  };
  struct Place {
    const Source* source = nullptr;
    uint32_t line = 0;
    uint32_t column = 0;
    /// Whether the map has this very place, and not only one before it.
    bool exact = false;
  };

  /// Nothing for text that is no such map.
  static std::optional<SourceMap> parse(std::string_view json);
  /// Where a place in the generated script came from. Lines and columns count from 0.
  std::optional<Place> original(uint32_t line, uint32_t column) const;
  /// What the function around that place of `script` was called before a minifier renamed it `name`.
  std::string originalName(std::string_view script, uint32_t line, uint32_t column, const std::string& name) const;
  std::span<const Source> sources() const { return sources_; }

 private:
  /// A line and a column of the generated script.
  using Position = std::pair<int64_t, int64_t>;

  struct Segment {
    Position position;
    /// Negative for generated text that has no original.
    int64_t source = -1;
    int64_t sourceLine = 0;
    int64_t sourceColumn = 0;
  };

  /// Adds a map that describes the script from `start` on.
  bool read(const Json& map, Position start, int depth);
  bool readSections(const Json& sections, Position start, int depth);
  bool readMappings(std::string_view mappings, Position start, size_t firstSource);

  std::vector<Source> sources_;
  std::vector<Segment> segments_;
};

/// Whether the place is at the `()` that calls a function where it ends, as in `})()`.
bool isClosingCall(std::string_view script, uint32_t line, uint32_t column);

}  // namespace framescope::record
