#include "vulkan/settings.hpp"

#include <cstdlib>
#include <fstream>

#include "common/protocol.hpp"

namespace framescope::layer {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

const Settings& settings() {
  // Never destroyed, like all of the layer's state: the browser's threads may outlive exit handlers.
  static const auto* read = new Settings{std::strtoull(variable(protocol::kFrames).c_str(), nullptr, 10),
                                         std::strtoull(variable(protocol::kSpareFrames).c_str(), nullptr, 10),
                                         variable(protocol::kLog),
                                         variable(protocol::kRenderDocPath),
                                         variable(protocol::kTriggerFile),
                                         variable(protocol::kPipelineFolder),
                                         !variable(protocol::kWebGl).empty(),
                                         std::strtoull(variable(protocol::kCountedPasses).c_str(), nullptr, 10)};
  return *read;
}

void tell(std::string_view line) { std::ofstream(settings().log, std::ios::app) << std::string(line) + '\n'; }

void tellProblem(std::string_view text) { tell(std::string(protocol::kProblem).append(text)); }

}  // namespace framescope::layer
