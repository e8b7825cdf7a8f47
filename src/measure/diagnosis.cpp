#include "measure/diagnosis.hpp"

#include "measure/shader/top_shaders.hpp"

namespace framescope::measure {

Diagnosis diagnose(Session& session, const webgpu::Model& model, const Timing& timing, std::string_view browserVersion,
                   size_t shaders, double seconds, Progress& progress) {
  Diagnosis diagnosis;
  try {
    std::optional<Calibration> calibration;
    for (const frame::Event* event : eventsOfTopShaders(model, timing, shaders)) {
      if (!calibration) calibration = calibrate(session, browserVersion, false, progress);
      diagnosis.shaders.push_back(profileShaders(session, model, *event, webgpu::shadersOf(model, *event), *calibration,
                                                 quickProfile(0.5), progress));
    }
  } catch (const Error& error) {
    if (!stopsMeasuring(error)) throw;
    diagnosis.analysis.stopped = error;
    return diagnosis;
  }
  if (seconds > 0) diagnosis.analysis = analyse(session, model, timing, {}, Deadline(seconds), progress);
  return diagnosis;
}

}  // namespace framescope::measure
