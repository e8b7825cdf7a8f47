#include "report/capture_info.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "webgpu/model/access.hpp"

namespace framescope::report {
namespace {

using frame::EventKind;

constexpr size_t kResourcesListed = 8;

Json countsJson(const webgpu::OpenCapture& capture) {
  const auto events = [&](EventKind kind) {
    return std::ranges::count(capture.model().events(), kind, &frame::Event::kind);
  };
  uint64_t submits = 0, uploads = 0, uploadBytes = 0;
  for (const Call& call : capture.stream().frame) {
    submits += call.op == Op::submit;
    const std::optional<uint64_t> size = uploadSize(call);
    uploads += size.has_value();
    uploadBytes += size.value_or(0);
  }
  return {{"passes", events(EventKind::Pass)},
          {"draws", events(EventKind::Draw)},
          {"dispatches", events(EventKind::Dispatch)},
          {"copies", events(EventKind::Copy)},
          {"submits", submits},
          {"uploads", uploads},
          {"uploadBytes", uploadBytes},
          {"calls", capture.callCount()}};
}

std::string usageText(const frame::Buffer& buffer) {
  using namespace frame::buffer_usage;
  constexpr std::pair<uint32_t, std::string_view> kWords[] = {
      {kVertex, "vertex"},     {kIndex, "index"},        {kUniform, "uniform"},  {kStorage, "storage"},
      {kIndirect, "indirect"}, {kQueryResolve, "query"}, {kMapRead, "readback"}, {kMapWrite, "staging"}};
  std::string text;
  for (const auto& [flag, word] : kWords) {
    if (buffer.usage & flag) text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
  }
  return text.empty() ? "buffer" : text + " buffer";
}

struct ListedResource {
  ObjectId id;
  bool isBuffer;
  uint64_t bytes;
  std::string description;
};

std::vector<ListedResource> resourcesBySize(const webgpu::Model& model) {
  std::vector<ListedResource> resources;
  for (const auto& [id, buffer] : model.buffers()) {
    if (!model.descriptor(id).has("internal")) resources.push_back({id, true, buffer.size, usageText(buffer)});
  }
  for (const auto& [id, texture] : model.textures()) {
    // Each frame takes a new texture from a canvas, which is the same memory again.
    if (texture.canvas && std::ranges::count(model.presented(), id) == 0) continue;
    resources.push_back({id, false, texture.bytes(), texture.description() + (texture.canvas ? ", canvas" : "")});
  }
  std::ranges::stable_sort(resources, std::greater(), &ListedResource::bytes);
  return resources;
}

}  // namespace

std::optional<uint64_t> uploadSize(const Call& call) {
  if (call.op != Op::writeBuffer && call.op != Op::writeTexture) return std::nullopt;
  return call.arg(call.op == Op::writeBuffer ? 2 : 1).blob().size();
}

Json infoJson(const webgpu::OpenCapture& capture) {
  const webgpu::Model& model = capture.model();
  const auto used = resourcesUsed(model);
  Json resources = Json::array();
  uint64_t bufferBytes = 0, textureBytes = 0;
  for (const auto& [id, isBuffer, bytes, description] : resourcesBySize(model)) {
    (isBuffer ? bufferBytes : textureBytes) += bytes;
    resources.push_back({{"id", numberOf(id)},
                         {"kind", isBuffer ? "buffer" : "texture"},
                         {"label", model.label(id)},
                         {"bytes", bytes},
                         {"description", description},
                         {"used", used.contains(id)}});
  }
  const capture::Metadata& metadata = capture.metadata();
  Json notes = Json::array();
  if (capture.cutOff()) notes.push_back("the file is cut off; it holds only the calls that are whole");
  for (const capture::Note& note : metadata.notes) notes.push_back(note.text);
  return {{"api", metadata.api},
          {"url", metadata.url},
          {"browser", metadata.browser},
          {"adapter", {{"name", metadata.adapter}, {"software", metadata.softwareAdapter}}},
          {"firstFrame", metadata.firstFrame},
          {"frames", model.frames()},
          {"complete", capture.complete()},
          {"counts", countsJson(capture)},
          {"memory",
           {{"bufferBytes", bufferBytes}, {"textureBytes", textureBytes}, {"totalBytes", bufferBytes + textureBytes}}},
          {"notes", notes},
          {"resources", std::move(resources)}};
}

std::string infoText(const Json& info) {
  std::string text;
  const auto row = [&](std::string_view name, const std::string& value) {
    text += fmt::format("{} {}\n", styled(padToWidth(name, 8), Style::Dim), printable(value));
  };
  const Json &counts = info["counts"], &memory = info["memory"];
  row("page", info["url"]);
  row("browser",
      fmt::format("{} on {}", info["browser"].get<std::string>(), info["adapter"]["name"].get<std::string>()));
  row("frames", fmt::format("{}, from frame {}{}", info["frames"].get<uint64_t>(), info["firstFrame"].get<uint64_t>(),
                            info["complete"] ? "" : " (incomplete)"));
  row("work", fmt::format("{}, {}, {} and {}, in {}", counted(counts["passes"], "pass"),
                          counted(counts["draws"], "draw"), counted(counts["dispatches"], "dispatch"),
                          counted(counts["copies"], "copy"), counted(counts["submits"], "submit")));
  row("uploads", fmt::format("{} in {}", sizeText(counts["uploadBytes"]), counted(counts["uploads"], "call")));
  row("memory", fmt::format("{}: {} of textures and {} of buffers", sizeText(memory["totalBytes"]),
                            sizeText(memory["textureBytes"]), sizeText(memory["bufferBytes"])));
  const Json& resources = info["resources"];
  for (size_t index = 0; index < std::min(resources.size(), kResourcesListed); ++index) {
    const Json& resource = resources[index];
    const std::string label = resource["label"];
    row("", fmt::format("{:>10}  #{} {}{}{}", sizeText(resource["bytes"]), resource["id"].get<uint32_t>(),
                        label.empty() ? "" : "'" + label + "' ", resource["description"].get<std::string>(),
                        resource["used"] ? "" : " (not used)"));
  }
  if (resources.size() > kResourcesListed)
    row("", fmt::format("and {} more, which --json lists", resources.size() - kResourcesListed));
  for (const Json& note : info["notes"]) {
    // The browser's messages run over several lines.
    std::istringstream lines(printableLines(note.get<std::string>()));
    std::string_view name = "note";
    for (std::string line; std::getline(lines, line);) {
      if (!line.empty()) row(std::exchange(name, ""), line);
    }
  }
  return text;
}

}  // namespace framescope::report
