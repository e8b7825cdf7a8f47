#include "record/browser_trace.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"

namespace framescope::record {

BrowserTrace::BrowserTrace(browser::Connection& connection, Subject subject)
    : connection_(connection), subject_(subject) {
  subscription_ = connection.subscribe([this](const std::string& method, Json& params, const std::string&) {
    complete_ |= method == "Tracing.tracingComplete";
    if (method != "Tracing.dataCollected") return;
    for (const Json& event : params["value"]) add(event);
  });
  const Json categories = subject == Subject::Calls ? Json::array({"gpu"}) : Json::array({"gpu.dawn", "gpu.angle"});
  const Json config{{"includedCategories", categories},
                    {"excludedCategories", Json::array({"*"})},
                    {"traceBufferSizeInKb", 64 << 10}};
  try {
    connection.call("Tracing.start", {{"traceConfig", config}}, {}, std::chrono::seconds(20));
    running_ = true;
  } catch (const browser::CommandError&) {
    complete_ = true;
  }
}

BrowserTrace::~BrowserTrace() {
  if (running_) connection_.post("Tracing.end", {});
}

std::vector<timeline::Span> BrowserTrace::finish() {
  if (std::exchange(running_, false)) connection_.post("Tracing.end", {});
  if (!connection_.pumpUntil([this] { return complete_; }, std::chrono::seconds(30))) return {};
  std::ranges::sort(spans_, {}, &timeline::Span::startMs);
  return std::move(spans_);
}

void BrowserTrace::add(const Json& event) {
  // None of these holds another.
  constexpr std::string_view kCompiles[] = {"DeviceBase::APICreateRenderPipeline",
                                            "DeviceBase::APICreateComputePipeline", "DeviceBase::APICreateShaderModule",
                                            "Compile/Link (unlocked)",
                                            "ProgramExecutableVk::warmUpGraphicsPipelineCache"};
  const std::string name = event.value("name", "");
  const double startMs = event.value("ts", 0.0) / 1000, wallMs = event.value("dur", 0.0) / 1000;
  if (subject_ == Subject::Compiles && std::ranges::count(kCompiles, name) > 0) spans_.push_back({startMs, wallMs});
  // The thread also waits for the GPU in there, which its own clock leaves out.
  if (subject_ == Subject::Calls && name == "CommandBufferService:PutChanged" && event.contains("tdur"))
    spans_.push_back({startMs, event.value("tdur", 0.0) / 1000});
}

}  // namespace framescope::record
