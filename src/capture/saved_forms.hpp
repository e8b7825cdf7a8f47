#pragma once

#include "base/saved_json.hpp"
#include "capture/conditions.hpp"
#include "capture/origins.hpp"

namespace framescope::capture {

FRAMESCOPE_SAVED(StackFrame, function, url, line, column, source, file, ignored)
FRAMESCOPE_SAVED(Subject, object, type, material, materialType, role, objectId, materialId)
FRAMESCOPE_SAVED(Origin, place, subject)
FRAMESCOPE_SAVED(ShaderLine, line, place, feature)
FRAMESCOPE_SAVED(Origins, engine, places, calls, shaders)
FRAMESCOPE_SAVED(Step, kind, text)
FRAMESCOPE_SAVED(Conditions, width, height, scale, cpuSlowdown, deterministic, storageState, steps)

}  // namespace framescope::capture
