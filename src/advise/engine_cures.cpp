#include "advise/engine_cures.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/format.h>

namespace framescope::advise {
namespace {

struct EngineWays {
  std::string_view engine;
  /// In the order of Cure.
  std::array<std::string_view, 6> ways;
};

constexpr EngineWays kEngineWays[] = {
    {"three.js",
     {"draw them as one InstancedMesh, and place each with setMatrixAt",
      "put them in a BatchedMesh, or join those that never move with mergeGeometries",
      "turn off its castShadow, lower the light's shadow.mapSize, or set shadow.autoUpdate to false if nothing moves",
      "a material's transmission has the scene drawn or copied once more. Use opacity instead, or with WebGLRenderer "
      "lower transmissionResolutionScale",
      "renderer.setPixelRatio with a lower value shades fewer pixels",
      "give its geometry fewer segments, or use a LOD with coarser meshes for the distance"}},
    {"Babylon.js",
     {"draw them as thin instances of one mesh, with thinInstanceAdd or thinInstanceSetBuffer",
      "join those that never move with Mesh.MergeMeshes",
      "take it out of the generator with removeShadowCaster, make the shadow map smaller, or set the map's refreshRate "
      "to REFRESHRATE_RENDER_ONCE if nothing moves",
      "a material's refraction has the scene drawn once more. Use alpha instead",
      "engine.setHardwareScalingLevel above 1 shades fewer pixels",
      "give the mesh fewer segments, or add coarser ones with addLODLevel"}},
    {"PlayCanvas",
     {"draw them as one mesh instance with setInstancing", "put them in a batch group, with batchGroupId",
      "turn off its castShadows, lower the light's shadowResolution, or set shadowUpdateMode to "
      "SHADOWUPDATE_THISFRAME if nothing moves",
      "", "a lower graphicsDevice.maxPixelRatio shades fewer pixels", "give it a mesh with fewer segments"}},
    {"PixiJS",
     {"put them in a ParticleContainer, or keep those with the same blend mode together so that they are batched",
      "use a spritesheet, keep those with the same blend mode together, or call cacheAsTexture on what does not change",
      "", "",
      "a lower resolution, of the renderer or of a filter, shades fewer pixels; cacheAsTexture keeps what does not "
      "change",
      "call cacheAsTexture on it if it does not change"}}};

}  // namespace

std::string engineCure(std::string_view engine, Cure cure) {
  const auto* found = std::ranges::find(kEngineWays, engine, &EngineWays::engine);
  const std::string_view way = found == std::end(kEngineWays) ? "" : found->ways.at(static_cast<size_t>(cure));
  return way.empty() ? "" : fmt::format("In {}, {}.", engine, way);
}

std::string engineCure(std::string_view engine, const capture::Subject& subject, bool inVertices) {
  if (subject.role == "compute") return "";
  if (subject.role == "shadow") return engineCure(engine, Cure::Shadow);
  if (subject.role == "transmission") return engineCure(engine, Cure::Transmission);
  return engineCure(engine, inVertices ? Cure::Vertices : Cure::Pixels);
}

std::string_view featureOfFunction(std::string function) {
  constexpr std::pair<std::string_view, std::string_view> kFeatures[] = {{"shadow", "shadows"},
                                                                         {"clearcoat", "the clear coat"},
                                                                         {"sheen", "sheen"},
                                                                         {"iridescen", "iridescence"},
                                                                         {"anisotrop", "anisotropy"},
                                                                         {"refract", "refraction"},
                                                                         {"reflection", "reflections"},
                                                                         {"irradiance", "the environment map"},
                                                                         {"tonemap", "tone mapping"},
                                                                         {"imageprocessing", "tone mapping"},
                                                                         {"fog", "fog"},
                                                                         {"perturbnormal", "the normal map"},
                                                                         {"light", "lighting"},
                                                                         {"brdf", "lighting"},
                                                                         {"ggx", "lighting"},
                                                                         {"fresnel", "lighting"},
                                                                         {"schlick", "lighting"}};
  for (char& letter : function) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const auto& [part, feature] : kFeatures) {
    if (function.find(part) != std::string::npos) return feature;
  }
  return "";
}

}  // namespace framescope::advise
