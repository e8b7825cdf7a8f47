#include <algorithm>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "cli/file_arguments.hpp"
#include "cli/replaying.hpp"
#include "cli/resource_options.hpp"
#include "cli/shared_options.hpp"
#include "report/numbers.hpp"
#include "webgpu/model/buffer_shape.hpp"

namespace framescope::cli {
namespace {

using report::numbersJson;
using report::numbersText;

struct BufferSettings {
  ResourceChoice choice;
  std::filesystem::path raw;
  std::string type;
  uint64_t offset = 0;
  uint32_t count = 64;
  bool changes = false;
  browser::Options browser;
  bool json = false;
};

struct BufferRows {
  Json json = Json::array();
  std::string text;
  /// Where the first field that was left out starts.
  std::optional<uint64_t> next;
};

/// With `before`, only the fields that differ from it.
BufferRows decodeRows(const webgpu::BufferShape& shape, const Bytes& bytes, const Bytes* before,
                      const BufferSettings& settings) {
  BufferRows rows;
  for (uint64_t index = shape.firstFrom(settings.offset); index < shape.fieldCount; ++index) {
    const webgpu::Field field = shape.field(index);
    if (field.end() > bytes.size()) break;
    const uint8_t* start = &bytes[field.offset];
    if (before && std::equal(start, bytes.data() + field.end(), &(*before)[field.offset])) continue;
    if (rows.json.size() == settings.count) {
      rows.next = field.offset;
      break;
    }
    const std::vector<double> values = field.decode(start);
    rows.json.push_back({{"offset", field.offset}, {"name", field.name}, {"values", numbersJson(values)}});
    rows.text +=
        fmt::format("{:>10}  {}  {}", field.offset, padToWidth(printable(field.name), 28), numbersText(values));
    if (before) {
      const std::vector<double> earlier = field.decode(&(*before)[field.offset]);
      rows.json.back()["before"] = numbersJson(earlier);
      rows.text += styled("  was " + numbersText(earlier), Style::Dim);
    }
    rows.text += "\n";
  }
  return rows;
}

ExitStatus showBuffer(const BufferSettings& settings) {
  const ResourceChoice& choice = settings.choice;
  if (settings.changes && !choice.event) throw inputError("--changes needs the --event whose changes to show");
  const webgpu::OpenCapture capture(choice.file);
  const webgpu::Model& model = capture.model();
  const frame::Buffer& buffer = model.buffer(findResource(model, frame::ResourceKind::Buffer, choice.label, choice.id));
  model.checkContentsKnown(buffer.id, {choice.event});
  const webgpu::BufferShape shape =
      settings.type.empty() ? shapeAsBound(model, buffer, choice.event) : webgpu::shapeOfType(buffer, settings.type);
  const auto raw = openOutput(choice.file, settings.raw);

  Replayer replayer(settings.browser, capture);
  const auto read = [&](bool earlier) {
    return replayer.backend.readBuffer(model, buffer.id, {choice.event, earlier});
  };
  const Bytes bytes = read(false), before = settings.changes ? read(true) : Bytes();
  if (raw) {
    raw->write(bytes);
    raw->commit();
  }
  const BufferRows rows = decodeRows(shape, bytes, settings.changes ? &before : nullptr, settings);
  if (settings.json) {
    Json json = momentJson(model, choice, buffer.id);
    json.update({{"size", buffer.size}, {"shape", shape.description}, {"fields", rows.json}});
    if (rows.next) json["nextOffset"] = *rows.next;
    printJson(json);
    return ExitStatus::Done;
  }
  printOut(fmt::format("{}: {}, {}\n", styled(momentText(model, choice, buffer.id), Style::Bold), sizeText(buffer.size),
                       printable(shape.description)));
  printOut(settings.changes && rows.text.empty() && !rows.next ? "The event changed none of it.\n" : rows.text);
  if (rows.next) printOut(fmt::format("There is more from --offset {}.\n", *rows.next));
  if (raw) printOut(fmt::format("Wrote {}.\n", printable(pathText(settings.raw))));
  return ExitStatus::Done;
}

}  // namespace

void bufferCommand(Command& command) {
  auto& settings = command.settings<BufferSettings>();
  command.summary("Show what a buffer holds after an event")
      .details(
          "The bytes are decoded by the WGSL variable, vertex layout or index format that the buffer is bound with.")
      .example("buffer app.fscope --label particles --event 3 --changes", "see what a dispatch changed")
      .example("buffer app.fscope --resource 12 --raw out.bin", "save its bytes");
  addResourceOptions(command, settings.choice);
  command.option("--raw", "OUT", settings.raw, "Save all its bytes");
  command.option("--as", "TYPE", settings.type, "Decode it as an array of a WGSL type, such as vec4f");
  command.option("--offset", "BYTES", settings.offset, "Where to start listing");
  command.option("--count", "N", settings.count, "How many values to list");
  command.flag("--changes", settings.changes, "List only what the event changed, with the earlier values");
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return showBuffer(settings); });
}

}  // namespace framescope::cli
