#pragma once

#include "frame/change.hpp"

// What each experiment is called and stands for, in every API that has it.
namespace framescope::frame::experiment {

inline constexpr Experiment kViewport1x1{"viewport-1x1", Probes::Rasterisation, ""};
inline constexpr Experiment kResolutionHalf{"resolution-half", Probes::Resolution, "half the width and height for {}"};
inline constexpr Experiment kMsaaOff{"msaa-off", Probes::Bandwidth, "no MSAA on {}"};
inline constexpr Experiment kMsaa4x{"msaa-4x", Probes::Bandwidth, "4x MSAA on {}"};
inline constexpr Experiment kTargetNarrow{"target-narrow", Probes::Bandwidth, "drawing to {}"};
inline constexpr Experiment kFilterPoint{"filter-point", Probes::Textures, "point filtering",
                                         Experiment::Standing::Evidence};
inline constexpr Experiment kFilterBilinear{"filter-bilinear", Probes::Textures, "bilinear filtering"};
inline constexpr Experiment kFilterTrilinear{"filter-trilinear", Probes::Textures, "trilinear filtering"};
inline constexpr Experiment kFilterAnisotropic{"filter-anisotropic", Probes::Textures, "anisotropic filtering"};
inline constexpr Experiment kMipmaps{"mipmaps", Probes::Textures, "generating mipmaps for {}",
                                     Experiment::Standing::Better};
inline constexpr Experiment kTexturesHalf{"textures-half", Probes::Textures, "half the width and height for {}"};
inline constexpr Experiment kTexturesQuarter{"textures-quarter", Probes::Textures,
                                             "a quarter of the width and height for {}"};
inline constexpr Experiment kTexturesBc{"textures-bc", Probes::Textures, "BC compression of {}"};
inline constexpr Experiment kBlendOff{"blend-off", Probes::Bandwidth, "drawing without blending"};
inline constexpr Experiment kShaderFlat{"shader-flat", Probes::Shading, ""};

}  // namespace framescope::frame::experiment
