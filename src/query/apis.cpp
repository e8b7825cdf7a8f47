#include "query/apis.hpp"

#include "capture/reader.hpp"
#include "webgl/model/open_capture.hpp"
#include "webgpu/model/open_capture.hpp"
#include "webgpu/rewrite/experiments/experiment.hpp"

namespace framescope::query {

std::unique_ptr<const frame::OpenCapture> openCapture(const std::filesystem::path& path) {
  return openCapture(capture::readCapture(path));
}

std::unique_ptr<const frame::OpenCapture> openCapture(capture::Capture capture) {
  if (capture.metadata.api == "webgl") return std::make_unique<webgl::OpenCapture>(std::move(capture));
  return std::make_unique<webgpu::OpenCapture>(std::move(capture));
}

std::vector<std::string> experimentNames() {
  std::vector<std::string> names;
  for (const frame::Experiment& experiment : webgpu::experiments()) names.emplace_back(experiment.name);
  return names;
}

}  // namespace framescope::query
