// Any file must open or be refused with a message. Checksums would stop nearly every mutation at the door, so most
// inputs are taken as the plain contents of chunks, and are given good checksums here.
#include <fstream>

#include "base/files.hpp"
#include "capture/format.hpp"
#include "capture/reader.hpp"
#include "webgl/model/open_capture.hpp"
#include "webgl/rewrite/replay_form.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/model.hpp"
#include "webgpu/model/open_capture.hpp"

namespace {

using namespace framescope;

/// The first byte's lowest bit chooses between a whole file and chunks, each a tag's number, a 16-bit size and bytes.
std::string fileFrom(ByteView input) {
  using namespace capture;
  if (input.empty() || input[0] & 1) return std::string(asText(input));
  std::string file = std::string(kMagic) + std::string(asText(bytesOf(std::vector{kFormatVersion})));
  file += asText(packChunk(kMetadataTag, encodeMetadata({})));
  constexpr std::string_view kTags[] = {kCallsTag, kSizesTag, kDataTag, kMetadataTag};
  for (input = input.subspan(1); input.size() >= 3;) {
    const ByteView raw = input.subspan(3, std::min<size_t>(input[1] | input[2] << 8, input.size() - 3));
    file += asText(packChunk(kTags[input[0] % 4], raw));
    input = input.subspan(3 + raw.size());
  }
  return file;
}

void askAll(const webgl::OpenCapture& capture) {
  capture.info();
  capture.habits();
  capture.model().traits();
  webgl::playableFrame(capture.model().scene());
  for (const frame::Event& event : capture.model().events()) capture.stateAt(event);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "input.fscope";
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary) << fileFrom({data, size});
  try {
    capture::Capture read = capture::readCapture(path);
    if (read.metadata.api == "webgl") {
      askAll(webgl::OpenCapture(std::move(read)));
      return 0;
    }
    const webgpu::OpenCapture capture(std::move(read));
    for (const Call& call : capture.stream().setup) call.arg(1).blob().hash();
    const webgpu::Model& model = capture.model();
    resourcesUsed(model);
    for (const frame::Event& event : model.events()) {
      model.pathOf(event);
      model.nameOf(event);
      model.detailOf(event);
      accessesOf(model, event);
    }
  } catch (const Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
