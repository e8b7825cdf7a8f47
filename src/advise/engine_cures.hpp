#pragma once

#include <string>

#include "capture/origins.hpp"

namespace framescope::advise {

/// What is to be done, which each engine has its own way to do.
enum class Cure { Instance, Merge, Shadow, Transmission, Pixels, Vertices };

/// A sentence such as "In three.js, use an InstancedMesh." Empty for an engine that has none, or is unknown.
std::string engineCure(std::string_view engine, Cure cure);

/// The same for a costly draw, by its role and by whether its cost is in its vertices.
std::string engineCure(std::string_view engine, const capture::Subject& subject, bool inVertices);

/// What an engine's function of this name is for, such as "shadows". Empty if that is not known.
std::string_view featureOfFunction(std::string function);

}  // namespace framescope::advise
