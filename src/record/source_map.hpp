#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framescope::record {

/// A source map (ECMA-426), without the form that is made of sections.
class SourceMap {
 public:
  struct Source {
    std::string name;
    /// Empty if the map does not hold it.
    std::string text;
  };
  struct Place {
    const Source* source = nullptr;
    uint32_t line = 0;
    uint32_t column = 0;
  };

  /// Nothing for text that is no such map.
  static std::optional<SourceMap> parse(std::string_view json);
  /// Where a place in the generated script came from. Lines and columns count from 0.
  std::optional<Place> original(uint32_t line, uint32_t column) const;

 private:
  struct Segment {
    int64_t column;
    /// Negative for generated text that has no original.
    int64_t source;
    int64_t sourceLine;
    int64_t sourceColumn;
  };

  bool readMappings(std::string_view mappings);

  std::vector<Source> sources_;
  std::vector<std::vector<Segment>> lines_;
};

}  // namespace framescope::record
