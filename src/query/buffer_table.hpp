#pragma once

#include "frame/open_capture.hpp"

// What a buffer holds, as fields and as rows of them.
namespace framescope::query {

struct BufferContents {
  Bytes after;
  /// Empty unless they were asked for.
  Bytes before;
  uint64_t changedWords = 0;

  BufferContents(Bytes afterEvent, Bytes beforeEvent);

  bool changed(const frame::Field& field) const;
  /// With no values for a field that lies past the end.
  results::BufferCell cellOf(const frame::Field& field) const;
};

/// A record to a row where the buffer is an array of records, and else a field to a row.
class BufferTable {
 public:
  /// Decodes it as an array of `type` if that is given, or else by one of the event's ways of using it.
  BufferTable(const frame::OpenCapture& capture, const frame::Buffer& buffer, EventId event, const std::string& type,
              const std::string& use = {});

  const frame::BufferShape& shape() const { return shape_; }
  results::BufferHead head(const BufferContents& contents) const;
  results::BufferRows rows(const BufferContents& contents, uint64_t first, uint64_t count) const;
  /// The row that holds the byte, or the last before it.
  std::optional<uint64_t> rowAt(uint64_t offset) const;
  /// The first row from this one on with a field that changed.
  std::optional<uint64_t> nextChange(const BufferContents& contents, uint64_t row) const;

 private:
  uint64_t rowCount() const { return (shape_.fieldCount + perRow_ - 1) / perRow_; }

  frame::BufferShape shape_;
  std::vector<std::string> uses_;
  uint64_t perRow_ = 1;
};

}  // namespace framescope::query
