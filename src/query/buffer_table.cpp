#include "query/buffer_table.hpp"

#include <algorithm>
#include <cstring>

namespace framescope::query {

BufferContents::BufferContents(Bytes afterEvent, Bytes beforeEvent)
    : after(std::move(afterEvent)), before(std::move(beforeEvent)) {
  for (size_t offset = 0; offset < before.size(); offset += 4)
    changedWords += std::memcmp(&before[offset], &after[offset], 4) != 0;
}

bool BufferContents::changed(const frame::Field& field) const {
  return !before.empty() && std::memcmp(&after[field.offset], &before[field.offset], field.end() - field.offset) != 0;
}

results::BufferCell BufferContents::cellOf(const frame::Field& field) const {
  if (field.end() > after.size()) return {};
  results::BufferCell cell{{field.decode(&after[field.offset])}};
  if (changed(field)) cell.before = {field.decode(&before[field.offset])};
  return cell;
}

BufferTable::BufferTable(const frame::OpenCapture& capture, const frame::Buffer& buffer, EventId event,
                         const std::string& type, const std::string& use) {
  const auto shapes =
      event ? capture.shapesAt(buffer, capture.model().event(event)) : std::vector<frame::BufferShape>{};
  for (const frame::BufferShape& each : shapes) uses_.push_back(each.use);
  const auto chosen = std::ranges::find(shapes, use, &frame::BufferShape::use);
  shape_ = !type.empty()            ? capture.shapeOfType(buffer, type)
           : chosen != shapes.end() ? *chosen
                                    : capture.shapeAsBound(buffer, event);
  perRow_ = std::max<size_t>(1, shape_.columns.size());
}

results::BufferHead BufferTable::head(const BufferContents& contents) const {
  return {shape_.description, shape_.use, uses_, shape_.columns, rowCount(), contents.changedWords};
}

results::BufferRows BufferTable::rows(const BufferContents& contents, uint64_t first, uint64_t count) const {
  results::BufferRows part{first};
  for (uint64_t row = first; row < std::min(first + count, rowCount()); ++row) {
    const frame::Field lead = shape_.field(row * perRow_);
    part.rows.push_back(
        {lead.offset, shape_.columns.empty() ? lead.name : lead.name.substr(0, lead.name.find(']') + 1)});
    for (uint64_t index = row * perRow_; index < std::min((row + 1) * perRow_, shape_.fieldCount); ++index)
      part.rows.back().cells.push_back(contents.cellOf(shape_.field(index)));
  }
  return part;
}

std::optional<uint64_t> BufferTable::rowAt(uint64_t offset) const {
  const uint64_t next = shape_.firstFrom(offset + 1);
  if (next == 0 || (next == shape_.fieldCount && offset >= shape_.field(next - 1).end())) return std::nullopt;
  return (next - 1) / perRow_;
}

std::optional<uint64_t> BufferTable::nextChange(const BufferContents& contents, uint64_t row) const {
  const Bytes& before = contents.before;
  for (uint64_t index = row * perRow_; index < shape_.fieldCount;) {
    const frame::Field field = shape_.field(index);
    if (field.end() > before.size()) break;
    const uint64_t offset =
        std::mismatch(before.data() + field.offset, before.data() + before.size(), &contents.after[field.offset])
            .first -
        before.data();
    if (offset < field.end()) return index / perRow_;
    index = std::max(index + 1, shape_.firstFrom(offset + 1) - 1);
  }
  return std::nullopt;
}

}  // namespace framescope::query
