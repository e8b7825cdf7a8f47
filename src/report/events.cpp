#include "report/events.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::report {

Json eventJson(const webgpu::Model& model, const frame::Event& event) {
  Json json = Json::object();
  json["id"] = event.id;
  json["kind"] = nameOf(event.kind);
  json["path"] = model.pathOf(event);
  if (event.parent) json["parent"] = event.parent;
  json["frame"] = event.frame;
  json["name"] = model.nameOf(event);
  json["call"] = nameOf(model.call(event).op);
  if (event.isScope()) json["label"] = model.labelOf(event);
  if (std::string detail = model.detailOf(event); !detail.empty()) json["detail"] = std::move(detail);
  if (const std::string_view pipeline = model.label(model.pipeline(event)); !pipeline.empty())
    json["pipeline"] = pipeline;
  return json;
}

Json stackJson(const capture::Stack& stack) {
  Json levels = Json::array();
  for (const auto& [function, url, line, column, source] : stack)
    levels.push_back({{"function", function}, {"url", url}, {"line", line}, {"column", column}, {"source", source}});
  return levels;
}

std::string eventLine(const webgpu::Model& model, const frame::Event& event) {
  std::string line;
  for (EventId parent = event.parent; parent; parent = model.event(parent).parent) line += "  ";
  const std::string name = printable(model.nameOf(event)), detail = printable(model.detailOf(event));
  line += event.isScope() ? styled(name, Style::Bold) : name;
  return detail.empty() ? line : line + "  " + styled(detail, Style::Dim);
}

std::string eventsJsonText(const webgpu::OpenCapture& capture) {
  std::string text = fmt::format("{{\"complete\": {}, \"events\": [", capture.complete());
  for (const frame::Event& event : capture.model().events()) {
    Json json = eventJson(capture.model(), event);
    if (const capture::Stack& stack = capture.stackOf(event); !stack.empty()) json["stack"] = stackJson(stack);
    text += (event.id == 1 ? "\n  " : ",\n  ") + toText(json);
  }
  return text + "\n]}\n";
}

std::string eventTree(const webgpu::Model& model) {
  std::string text;
  std::optional<uint32_t> frame;
  for (const frame::Event& event : model.events()) {
    if (model.frames() > 1 && std::exchange(frame, event.frame) != event.frame)
      text += fmt::format("frame {}\n", event.frame);
    text += fmt::format("{:>5}  {:<8}  {}\n", event.id, nameOf(event.kind), eventLine(model, event));
  }
  return text.empty() ? "The capture holds no passes, draws, dispatches or copies.\n" : text;
}

}  // namespace framescope::report
