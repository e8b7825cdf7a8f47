#include "shader/glsl/builtins.hpp"

#include "shader/words.hpp"

namespace framescope::glsl {
namespace {

std::optional<Type> textureResult(std::string_view name, std::string_view sampler) {
  using enum Type::Base;
  constexpr std::string_view kSampling =
      "texture textureProj textureLod textureOffset textureProjOffset textureLodOffset textureProjLod "
      "textureProjLodOffset textureGrad textureGradOffset textureProjGrad textureProjGradOffset texelFetch "
      "texelFetchOffset texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod "
      "texture2DLodEXT texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT texture2DProjGradEXT textureCubeGradEXT";
  const bool layered = sampler.find("3D") != std::string_view::npos || sampler.find("Array") != std::string_view::npos;
  if (name == "textureSize") return Type{Int, static_cast<uint8_t>(layered ? 3 : 2)};
  if (!hasWord(kSampling, name)) return std::nullopt;
  if (sampler.ends_with("Shadow")) return Type{Float};
  return Type{sampler[0] == 'i' ? Int : sampler[0] == 'u' ? Uint : Float, 4};
}

}  // namespace

std::optional<Type> builtinResult(std::string_view name, const std::vector<const Expr*>& arguments) {
  using enum Type::Base;
  if (arguments.empty()) return std::nullopt;
  const Type &first = arguments[0]->type, &last = arguments.back()->type;
  if (first.base == Sampler) return textureResult(name, first.sampler);
  constexpr std::string_view kLikeFirst =
      "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt "
      "inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix cross normalize "
      "faceforward reflect refract matrixCompMult inverse not dFdx dFdy fwidth interpolateAtCentroid "
      "interpolateAtSample interpolateAtOffset";
  if (hasWord(kLikeFirst, name)) return first;
  if (hasWord("step smoothstep", name)) return last;
  if (hasWord("length distance dot determinant", name)) return Type{Float};
  if (hasWord("any all", name)) return Type{Bool};
  if (hasWord("lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual isnan isinf", name))
    return Type{Bool, first.rows};
  if (name == "floatBitsToInt") return Type{Int, first.rows};
  if (name == "floatBitsToUint") return Type{Uint, first.rows};
  if (hasWord("intBitsToFloat uintBitsToFloat", name)) return Type{Float, first.rows};
  if (hasWord("packSnorm2x16 packUnorm2x16 packHalf2x16", name)) return Type{Uint};
  if (hasWord("unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16", name)) return Type{Float, 2};
  if (name == "transpose") return Type{Float, first.columns, first.rows};
  return name == "outerProduct" ? std::optional(Type{Float, first.rows, last.rows}) : std::nullopt;
}

std::optional<Variable> builtinVariable(std::string_view name) {
  using enum Type::Base;
  static const glsl::Struct kDepthRange{"gl_DepthRangeParameters",
                                        {{"near", {Float}}, {"far", {Float}}, {"diff", {Float}}}};
  const std::tuple<std::string_view, Type, Storage> kVariables[] = {
      {"gl_Position gl_FragColor gl_SecondaryFragColorEXT", {Float, 4}, Storage::Output},
      {"gl_FragData gl_SecondaryFragDataEXT", {Float, 4, 1, true}, Storage::Output},
      {"gl_PointSize gl_FragDepth gl_FragDepthEXT", {Float}, Storage::Output},
      {"gl_ClipDistance gl_CullDistance", {Float, 1, 1, true}, Storage::Output},
      {"gl_SampleMask", {Int, 1, 1, true}, Storage::Output},
      {"gl_SampleMaskIn", {Int, 1, 1, true}, Storage::Input},
      {"gl_FragCoord", {Float, 4}, Storage::Input},
      {"gl_PointCoord gl_SamplePosition", {Float, 2}, Storage::Input},
      {"gl_FrontFacing", {Bool}, Storage::Input},
      {"gl_VertexID gl_InstanceID gl_DrawID gl_BaseVertex gl_BaseInstance gl_SampleID", {Int}, Storage::Input},
      {"gl_ViewID_OVR", {Uint}, Storage::Input},
      {"gl_NumSamples", {Int}, Storage::Uniform},
      {"gl_DepthRange", {.base = Struct, .layout = &kDepthRange}, Storage::Uniform}};
  for (const auto& [names, type, storage] : kVariables) {
    if (hasWord(names, name)) return Variable{std::string(name), type, storage};
  }
  if (!name.starts_with("gl_Max") && !name.starts_with("gl_Min")) return std::nullopt;
  return Variable{std::string(name), {Int}, Storage::Global, true};
}

}  // namespace framescope::glsl
