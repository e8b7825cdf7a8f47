#include "measure/diagnosis.hpp"

#include "measure/shader/top_shaders.hpp"

namespace framescope::measure {

Diagnosis diagnose(frame::Backend& backend, const frame::Model& model, const Timing& timing, size_t shaders,
                   double seconds, Progress& progress) {
  Diagnosis diagnosis;
  try {
    std::optional<frame::Calibration> calibration;
    for (const frame::Event* event : eventsOfTopShaders(model, timing, shaders)) {
      if (!calibration) calibration = backend.calibrate(false, progress);
      diagnosis.shaders.push_back(
          backend.profileShaders(model, *event, std::nullopt, *calibration, frame::quickProfile(0.5), progress));
    }
  } catch (const Error& error) {
    if (!frame::stopsMeasuring(error)) throw;
    diagnosis.analysis.stopped = error;
    return diagnosis;
  }
  if (seconds > 0)
    diagnosis.analysis = analyse(backend, model, timing, {.brief = true}, backend.deadline(seconds), progress);
  return diagnosis;
}

}  // namespace framescope::measure
