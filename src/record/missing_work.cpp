#include "record/missing_work.hpp"

#include <fmt/format.h>

namespace framescope::record {

std::string explainMissingWork(const PageSigns& signs, WantedApis wanted) {
  if (wanted == WantedApis::WebGl && (signs.webGpu || !signs.workers.empty())) return "It uses WebGPU already";
  if (!signs.workers.empty()) {
    return fmt::format(
        "Its WebGPU device is in the {} worker {}, which was running before framescope came. Close the tabs that use "
        "it, or leave --connect out",
        signs.workers[0].kind, signs.workers[0].url);
  }
  if (wanted != WantedApis::WebGl && !signs.insecureOrigin.empty()) {
    return fmt::format(
        "Its origin {0} is insecure, so the browser offers it no WebGPU. Reach it through https or localhost, or pass "
        "--browser-arg=--unsafely-treat-insecure-origin-as-secure={0}",
        signs.insecureOrigin);
  }
  if (wanted != WantedApis::WebGl && signs.refusedAdapter) {
    return "It asked for an adapter and got none. `framescope doctor` shows what there is, and --adapter software "
           "gives one that is not limited to compatibility mode";
  }
  if (signs.threw) return "It threw an exception, which is shown below. If it is only slow, raise --timeout";
  if (!signs.input.empty()) {
    return fmt::format(
        "It may be waiting for input, since it listens for {}. Use it yourself with --headed. If it is only slow, "
        "raise --timeout",
        signs.input);
  }
  return "If it is only slow, raise --timeout";
}

}  // namespace framescope::record
