#include "webgpu/model/open_capture.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "capture/reader.hpp"
#include "shader/wgsl/reflection.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/flatten.hpp"

namespace framescope::webgpu {
namespace {

std::vector<std::pair<ObjectId, Op>> objectsMade(const Calls& calls) {
  std::vector<std::pair<ObjectId, Op>> made;
  for (const Call& call : calls) {
    if (roleOf(call.op) == capture::Role::Create) made.emplace_back(call.result, call.op);
  }
  return made;
}

std::string usageText(const Buffer& buffer) {
  using namespace buffer_usage;
  constexpr std::pair<uint32_t, std::string_view> kWords[] = {
      {kVertex, "vertex"},     {kIndex, "index"},        {kUniform, "uniform"},  {kStorage, "storage"},
      {kIndirect, "indirect"}, {kQueryResolve, "query"}, {kMapRead, "readback"}, {kMapWrite, "staging"}};
  std::string text;
  for (const auto& [flag, word] : kWords) {
    if (buffer.usage & flag) text += fmt::format("{}{}", text.empty() ? "" : ", ", word);
  }
  return text.empty() ? "buffer" : text + " buffer";
}

}  // namespace

OpenCapture::OpenCapture(const std::filesystem::path& path) : OpenCapture(capture::readCapture(path)) {}

OpenCapture::OpenCapture(capture::Capture capture)
    : frame::OpenCapture(std::move(capture)),
      madeInFrame_(objectsMade(capture_.stream.frame)),
      stream_(flatten(std::move(capture_.stream))),
      model_(stream_) {
  model_.setOrigins(capture_.origins);
}

std::vector<Traffic> OpenCapture::traffic() const {
  std::vector<Traffic> frames(1);
  for (const Call& call : stream_.frame) {
    if (call.op == Op::endFrame) frames.emplace_back();
    frames.back().submits += call.op == Op::submit;
    if (call.op != Op::writeBuffer && call.op != Op::writeTexture) continue;
    ++frames.back().uploads;
    frames.back().uploadBytes += call.arg(call.op == Op::writeBuffer ? 2 : 1).blob().size();
  }
  return frames;
}

std::vector<results::Resource> OpenCapture::resources() const {
  const ResourceUses uses = resourceUses();
  std::vector<results::Resource> all;
  for (const auto& [id, buffer] : model_.buffers()) {
    if (!model_.descriptor<gpu::Buffer>(id).internal())
      all.push_back({numberOf(id), "buffer", buffer.label, buffer.size, usageText(buffer), !uses.of(id).empty()});
  }
  for (const auto& [id, texture] : model_.textures()) {
    // Each frame takes a new texture from a canvas, which is the same memory again.
    if (texture.canvas && std::ranges::count(model_.presented(), id) == 0) continue;
    const std::string description = texture.description() + (texture.canvas ? ", canvas" : "");
    all.push_back({numberOf(id), "texture", texture.label, texture.bytes(), description, !uses.of(id).empty()});
  }
  return all;
}

std::vector<results::Diagnostic> OpenCapture::errorsIn(const std::string& source) const {
  return wgsl::locatedErrors(source, wgsl::Module(source).diagnostics());
}

}  // namespace framescope::webgpu
