#include "report/shader/wording.hpp"

#include <algorithm>

#include "base/bytes.hpp"

namespace framescope::report {

using frame::Coverage;

std::string coverageText(const frame::StageProfile& stage) {
  const std::string rounding = stage.rounded ? " A pixel's count passed 2^24, so some counts are rounded." : "";
  switch (stage.coverage) {
    case Coverage::EveryIndex:
      return "Run again on the draw's inputs. An index that is used again counts again, as with no vertex cache.";
    case Coverage::PassingFragments:
      return "Fragments that pass an ideal early depth and stencil test are counted." + rounding;
    case Coverage::PassingSamples:
      return "Fragments that pass an ideal early depth and stencil test are counted, one with only some passing "
             "samples in proportion." +
             rounding;
    case Coverage::PixelCentres:
      return "Fragments are counted as with one sample a pixel, so those that only touch a triangle's edge are left "
             "out." +
             rounding;
    case Coverage::NoEarlyTest:
      return fmt::format("All rasterised fragments are counted: the shader {}, which rules an early test out.",
                         stage.obstacle);
    case Coverage::NoFloatBlending:
      return "All rasterised fragments are counted, also those that an early depth or stencil test would reject: "
             "leaving them out needs float32-blendable.";
    default:
      return stage.code.stage == shader::Stage::Fragment ? "All fragments are counted; helper lanes are not."
                                                         : "All invocations are counted.";
  }
}

std::string calibrationText(const frame::Calibration& calibration) {
  return calibration.origin == frame::Calibration::Origin::Typical
             ? "typical weights, since this adapter could not be timed"
             : "weights calibrated on this adapter";
}

}  // namespace framescope::report
