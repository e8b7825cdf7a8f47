#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shader/source.hpp"

namespace framescope::shader {

/// Collects changes to a text by the offsets of the original, then applies them at once.
class SourceEdits {
 public:
  explicit SourceEdits(std::string_view source) : source_(source) {}

  /// Insertions at one offset come out in the order in which they were made.
  void insert(uint32_t offset, std::string text) { replace({offset, offset}, std::move(text)); }
  /// Edits inside a replaced range are dropped with it, as is an earlier replacement of the same range.
  void replace(Range range, std::string text) { edits_.push_back({range, std::move(text)}); }

  std::string apply() const { return apply({0, static_cast<uint32_t>(source_.size())}); }
  /// Only that part of the text, with the edits that lie within it.
  std::string apply(Range range) const;

 private:
  struct Edit {
    Range range;
    std::string text;
  };

  std::string_view source_;
  std::vector<Edit> edits_;
};

}  // namespace framescope::shader
