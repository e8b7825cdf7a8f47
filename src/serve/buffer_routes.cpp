// Buffers as they were after an event, a screenful of rows at a time.
#include <algorithm>
#include <cstring>

#include "base/json.hpp"
#include "report/numbers.hpp"
#include "serve/workspace.hpp"
#include "webgpu/model/buffer_shape.hpp"

namespace framescope::serve {
namespace {

constexpr uint64_t kMostRowsAtOnce = 1000;

struct BufferContents {
  Bytes after;
  /// Empty unless they were asked for and differ.
  Bytes before;
  uint64_t changedWords = 0;
};

Bytes bufferAt(const Workspace& workspace, Gpu& gpu, const frame::Buffer& buffer, Moment moment) {
  workspace.model.checkContentsKnown(buffer.id, moment);
  const uint32_t calls = moment.calls(workspace.model);
  const bool queried = (buffer.usage & frame::buffer_usage::kQueryResolve) != 0;
  if (!queried && !workspace.uses.writtenByGpu(buffer.id, calls)) return workspace.model.uploadedBytes(buffer, moment);
  return gpu.backend().readBuffer(workspace.model, buffer.id, moment);
}

std::shared_ptr<const BufferContents> contentsOf(Workspace& workspace, const Question& question) {
  const frame::Buffer& buffer = workspace.model.buffer(ObjectId{question.id("resource")});
  const Moment after{question.id("event")}, before{after.event, true};
  std::string key = workspace.versionOf(buffer.id, after);
  const bool compares = question.has("compare") && workspace.versionOf(buffer.id, before) != key;
  if (compares) key += " from " + workspace.versionOf(buffer.id, before);
  // Queries are resolved by no event, so every moment may differ.
  if (buffer.usage & frame::buffer_usage::kQueryResolve) key += fmt::format(" at {}", after.event);
  const JobSpec spec{"buffer " + key, "Reading the buffer", buffer.size * (compares ? 2 : 1)};
  return workspace.jobs.ask(question, spec, [&workspace, &buffer, after, before, compares](Gpu& gpu) {
    BufferContents contents{bufferAt(workspace, gpu, buffer, after)};
    if (compares) contents.before = bufferAt(workspace, gpu, buffer, before);
    for (size_t offset = 0; offset < contents.before.size(); offset += 4)
      contents.changedWords += std::memcmp(&contents.before[offset], &contents.after[offset], 4) != 0;
    return contents;
  });
}

/// A buffer's fields in rows: a record to a row where it is an array of records, and else a field to a row.
class BufferTable {
 public:
  BufferTable(const webgpu::Model& model, const Question& question) {
    const frame::Buffer& buffer = model.buffer(ObjectId{question.id("resource")});
    const EventId event = question.id("event");
    const auto shapes = event ? shapesAt(model, buffer, model.event(event)) : std::vector<webgpu::BufferShape>{};
    for (const webgpu::BufferShape& each : shapes) uses_.push_back(each.use);
    const auto chosen = std::ranges::find(shapes, question.text("use"), &webgpu::BufferShape::use);
    shape_ = question.has("as")       ? webgpu::shapeOfType(buffer, question.text("as"))
             : chosen != shapes.end() ? *chosen
                                      : shapeAsBound(model, buffer, event);
    perRow_ = std::max<size_t>(1, shape_.columns.size());
  }

  Json head(const BufferContents& contents) const {
    return {{"shape", shape_.description}, {"use", shape_.use},  {"uses", uses_},
            {"columns", shape_.columns},   {"rows", rowCount()}, {"changedWords", contents.changedWords}};
  }

  Json rows(const BufferContents& contents, uint64_t first, uint64_t count) const {
    Json rows = Json::array();
    for (uint64_t row = first; row < std::min(first + count, rowCount()); ++row) {
      const webgpu::Field lead = shape_.field(row * perRow_);
      Json cells = Json::array();
      for (uint64_t index = row * perRow_; index < std::min((row + 1) * perRow_, shape_.fieldCount); ++index)
        cells.push_back(cell(contents, shape_.field(index)));
      const std::string name = shape_.columns.empty() ? lead.name : lead.name.substr(0, lead.name.find(']') + 1);
      rows.push_back({{"offset", lead.offset}, {"name", name}, {"cells", std::move(cells)}});
    }
    return {{"first", first}, {"rows", std::move(rows)}};
  }

  /// The row that holds the byte, or the last before it.
  uint64_t rowAt(uint64_t offset) const { return (std::max<uint64_t>(shape_.firstFrom(offset + 1), 1) - 1) / perRow_; }

  /// The first row from this one on with a field that changed.
  std::optional<uint64_t> nextChange(const BufferContents& contents, uint64_t row) const {
    const Bytes& before = contents.before;
    for (uint64_t index = row * perRow_; index < shape_.fieldCount;) {
      const webgpu::Field field = shape_.field(index);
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

 private:
  uint64_t rowCount() const { return (shape_.fieldCount + perRow_ - 1) / perRow_; }

  static Json cell(const BufferContents& contents, const webgpu::Field& field) {
    if (field.end() > contents.after.size()) return {{"values", Json::array()}};
    const uint8_t* after = &contents.after[field.offset];
    Json json{{"values", report::numbersJson(field.decode(after))}};
    if (!contents.before.empty() && std::memcmp(after, &contents.before[field.offset], field.end() - field.offset) != 0)
      json["before"] = report::numbersJson(field.decode(&contents.before[field.offset]));
    return json;
  }

  webgpu::BufferShape shape_;
  std::vector<std::string> uses_;
  uint64_t perRow_ = 1;
};

/// Keeps the last table, since finding a buffer's shape may search the whole frame.
class BufferTables {
 public:
  const BufferTable& of(const webgpu::Model& model, const Question& question) {
    std::string key;
    for (const char* name : {"resource", "event", "use", "as"}) key += question.text(name) + '\n';
    if (key != key_) table_ = std::make_unique<BufferTable>(model, question);
    key_ = key;
    return *table_;
  }

 private:
  std::string key_;
  std::unique_ptr<BufferTable> table_;
};

}  // namespace

void addBufferRoutes(Routes& routes, Workspace& workspace) {
  const auto table = [&workspace,
                      tables = std::make_shared<BufferTables>()](const Question& question) -> const BufferTable& {
    return tables->of(workspace.model, question);
  };
  routes["GET /buffer"] = [&workspace, table](const Question& question) {
    return jsonAnswer(table(question).head(*contentsOf(workspace, question)));
  };
  routes["GET /buffer-rows"] = [&workspace, table](const Question& question) {
    return jsonAnswer(table(question).rows(*contentsOf(workspace, question), question.whole("first"),
                                           question.whole("count", kMostRowsAtOnce)));
  };
  routes["GET /buffer-find"] = [&workspace, table](const Question& question) {
    const std::optional<uint64_t> row =
        question.has("offset")
            ? table(question).rowAt(question.whole("offset"))
            : table(question).nextChange(*contentsOf(workspace, question), question.whole("changeFrom"));
    return jsonAnswer(row ? Json{{"row", *row}} : Json::object());
  };
  routes["GET /buffer.bin"] = [&workspace](const Question& question) {
    return bytesAnswer(contentsOf(workspace, question)->after);
  };
}

}  // namespace framescope::serve
