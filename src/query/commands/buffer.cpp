#include <algorithm>

#include "frame/find_resource.hpp"
#include "query/buffer_table.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/contents.hpp"

namespace framescope::query {
namespace {

struct BufferSettings {
  ResourceChoice choice;
  std::filesystem::path raw;
  std::string type;
  uint64_t offset = 0;
  uint32_t count = 64;
  bool changes = false;
  browser::Options browser;
};

void listFields(results::BufferListing& listing, const frame::BufferShape& shape, const BufferContents& contents,
                const BufferSettings& settings) {
  for (uint64_t index = shape.firstFrom(settings.offset); index < shape.fieldCount && !listing.nextOffset; ++index) {
    const frame::Field field = shape.field(index);
    if (field.end() > contents.after.size()) break;
    if (settings.changes && !contents.changed(field)) continue;
    if (listing.fields.size() == settings.count) {
      listing.nextOffset = field.offset;
    } else {
      listing.fields.push_back({contents.cellOf(field), field.offset, field.name});
    }
  }
}

ExitStatus showBuffer(const BufferSettings& settings, const Reply& reply) {
  const ResourceChoice& choice = settings.choice;
  if (settings.changes && !choice.event) throw inputError("--changes needs the --event whose changes to show");
  const auto capture = openCapture(choice.file);
  const frame::Model& model = capture->model();
  const frame::Buffer& buffer = model.buffer(findResource(model, frame::ResourceKind::Buffer, choice.label, choice.id));
  model.checkContentsKnown(buffer.id, {choice.event});
  const BufferTable table(*capture, buffer, choice.event, settings.type);
  const auto raw = openOutput(choice.file, settings.raw);

  Replayer replayer(settings.browser, *capture);
  const auto read = [&](bool before) { return replayer.backend.readBuffer(model, buffer.id, {choice.event, before}); };
  const BufferContents contents{read(false), settings.changes ? read(true) : Bytes()};
  if (raw) {
    raw->write(contents.after);
    raw->commit();
  }
  results::BufferListing listing{
      {numberOf(buffer.id), buffer.label, choice.event}, buffer.size, table.shape().description};
  listFields(listing, table.shape(), contents, settings);
  reply.give(listing, [&] {
    return report::bufferText(model, listing, settings.changes) +
           (raw ? fmt::format("Wrote {}.\n", printable(pathText(settings.raw))) : "");
  });
  return ExitStatus::Done;
}

}  // namespace

void bufferCommand(Command& command) {
  auto& settings = command.settings<BufferSettings>();
  command.summary("Show what a buffer holds after an event")
      .details("The bytes are decoded by the shader variable, vertex layout or index format that it is bound with.")
      .example("buffer app.fscope --label particles --event 3 --changes", "see what a dispatch changed")
      .example("buffer app.fscope --resource 12 --raw out.bin", "save its bytes");
  addResourceOptions(command, settings.choice);
  command.option("--raw", "OUT", settings.raw, "Save all its bytes");
  command.option("--as", "TYPE", settings.type, "Decode it as an array of a type, such as vec4f, or vec4 in WebGL");
  command.option("--offset", "BYTES", settings.offset, "Where to start listing");
  command.option("--count", "N", settings.count, "How many values to list");
  command.flag("--changes", settings.changes, "List only what the event changed, with the earlier values");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return showBuffer(settings, reply); });
}

}  // namespace framescope::query
