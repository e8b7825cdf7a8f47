// Buffers as they were after an event, a screenful of rows at a time.
#include "query/buffer_table.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

constexpr uint64_t kMostRowsAtOnce = 1000;

Bytes bufferAt(const Workspace& workspace, Gpu& gpu, const frame::Buffer& buffer, Moment moment) {
  const frame::Model& model = workspace.model;
  model.checkContentsKnown(buffer.id, moment);
  const bool needsGpu =
      workspace.capture->writtenBetweenEvents(buffer) || workspace.uses.writtenByGpu(buffer.id, moment.calls(model));
  return needsGpu ? gpu.backend().readBuffer(model, buffer.id, moment) : model.uploadedBytes(buffer, moment);
}

std::shared_ptr<const query::BufferContents> contentsOf(Workspace& workspace, const Question& question) {
  const frame::Buffer& buffer = workspace.model.buffer(ObjectId{question.id("resource")});
  const Moment after{question.id("event")}, before{after.event, true};
  std::string key = workspace.versionOf(buffer.id, after);
  const bool compares = question.has("compare") && workspace.versionOf(buffer.id, before) != key;
  if (compares) key += " from " + workspace.versionOf(buffer.id, before);
  if (workspace.capture->writtenBetweenEvents(buffer)) key += fmt::format(" at {}", after.event);
  const JobSpec spec{"buffer " + key, "Reading the buffer", buffer.size * (compares ? 2 : 1)};
  return workspace.jobs.ask(question, spec, [&workspace, &buffer, after, before, compares](Gpu& gpu) {
    return query::BufferContents{bufferAt(workspace, gpu, buffer, after),
                                 compares ? bufferAt(workspace, gpu, buffer, before) : Bytes()};
  });
}

/// Keeps the last table, since finding a buffer's shape may search the whole frame.
struct LastTable {
  const query::BufferTable& of(const Workspace& workspace, const Question& question) {
    std::string asked;
    for (const char* name : {"resource", "event", "use", "as"}) asked += question.text(name) + '\n';
    if (asked != key) {
      table = std::make_unique<query::BufferTable>(*workspace.capture,
                                                   workspace.model.buffer(ObjectId{question.id("resource")}),
                                                   question.id("event"), question.text("as"), question.text("use"));
    }
    key = asked;
    return *table;
  }

  std::string key;
  std::unique_ptr<query::BufferTable> table;
};

}  // namespace

void addBufferRoutes(Routes& routes, Workspace& workspace) {
  const auto last = std::make_shared<LastTable>();
  routes["GET /buffer"] = [&workspace, last](const Question& question) {
    return jsonAnswer(last->of(workspace, question).head(*contentsOf(workspace, question)));
  };
  routes["GET /buffer-rows"] = [&workspace, last](const Question& question) {
    return jsonAnswer(
        last->of(workspace, question)
            .rows(*contentsOf(workspace, question), question.whole("first"), question.whole("count", kMostRowsAtOnce)));
  };
  routes["GET /buffer-find"] = [&workspace, last](const Question& question) {
    const query::BufferTable& table = last->of(workspace, question);
    return jsonAnswer(results::FoundRow{
        question.has("offset") ? table.rowAt(question.whole("offset"))
                               : table.nextChange(*contentsOf(workspace, question), question.whole("changeFrom"))});
  };
  routes["GET /buffer.bin"] = [&](const Question& question) {
    return bytesAnswer(contentsOf(workspace, question)->after);
  };
}

}  // namespace framescope::serve
