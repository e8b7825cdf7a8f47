// 16-bit floats: in GLSL for a whole fragment shader, and in WGSL for a function that is only arithmetic.
#include <cctype>

#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {
namespace {

/// With f16 in place of f32 in every type and literal.
std::string inHalves(std::string_view code) {
  std::string result;
  for (size_t at = 0; at < code.size();) {
    size_t end = at;
    while (end < code.size() && (std::isalnum(static_cast<unsigned char>(code[end])) || code[end] == '_')) ++end;
    std::string word(code.substr(at, std::max<size_t>(end - at, 1)));
    at += word.size();
    const bool isShorthand =
        (word.starts_with("vec") && word.size() == 5) || (word.starts_with("mat") && word.size() == 7);
    const bool isLiteral = std::isdigit(static_cast<unsigned char>(word[0])) && !word.starts_with("0x");
    if ((isLiteral || (isShorthand && std::isdigit(static_cast<unsigned char>(word[3])))) && word.ends_with('f'))
      word.back() = 'h';
    result += word == "f32" ? "f16" : word;
  }
  return result;
}

bool isOnlyArithmetic(const Function& function) {
  bool plain = function.result.isFloats() && function.effects.reads.empty() && function.effects.isPure() &&
               !function.effects.takesDerivatives;
  for (const Variable* parameter : function.parameters) plain &= parameter->type.isFloats() && !parameter->isPointer;
  walkExpressions(function.body, [&](const Expr& expr) { plain &= !expr.callee && expr.name != "bitcast"; });
  return plain;
}

RewriteOption inHalfFunction(const Survey& survey, const Function& function) {
  const std::string name = survey.freshName(function.name + "Half"), newLine = survey.newLineAt(function.range);
  std::string half = inHalves(survey.textOf(function.range)), arguments;
  half.replace(half.find(function.name, half.find("fn") + 2), function.name.size(), name);
  for (const Variable* each : function.parameters)
    arguments += fmt::format("{}{}({})", arguments.empty() ? "" : ", ", inHalves(each->type.name), each->name);
  RewriteOption option{
      .text = fmt::format("work out `{}` in f16", function.name),
      .edits = {survey.replace(function.body->range, fmt::format("{{ return {}({}({})); }}{}{}", function.result.name,
                                                                 name, arguments, newLine, half))}};
  if (survey.program.source.find("enable f16") != std::string::npos) return option;
  option.edits.push_back({{0, 0}, "enable f16;\n"});
  option.needs = "The device must be requested with the feature 'shader-f16', which not every GPU has.";
  return option;
}

}  // namespace

void halfPrecision(const Survey& survey, std::vector<Rewrite>& found) {
  constexpr double kShareSaved = 0.3;
  const Program& program = survey.program;
  constexpr std::string_view kHigh = "precision highp float";
  if (const size_t at = program.text.find(kHigh);
      !program.isWgsl() && program.stage == Stage::Fragment && at != std::string::npos) {
    const auto begin = static_cast<uint32_t>(at + kHigh.find("highp"));
    found.push_back(survey.rewrite("half-precision", {begin, begin + 5}, kShareSaved));
    found.back().options.push_back({"use `precision mediump float`", {survey.replace({begin, begin + 5}, "mediump")}});
  }
  for (const Site& site : survey.sites) {
    if (!program.isWgsl() || site.parent || site.function == &program.entry() || !isOnlyArithmetic(*site.function))
      continue;
    found.push_back(survey.rewrite("half-precision", site.function->range,
                                   kShareSaved * survey.shareOf(site, survey.costOf(*site.stmt))));
    found.back().options.push_back(inHalfFunction(survey, *site.function));
  }
}

}  // namespace framescope::shader::outline
