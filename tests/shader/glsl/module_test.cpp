#include "shader/glsl/module.hpp"

#include <gmock/gmock.h>

#include "shader/glsl/profile/cost_model.hpp"
#include "shader/glsl/profile/cut.hpp"
#include "shader/glsl/profile/loop_guard.hpp"

namespace framescope::glsl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// What is given starts on line 3.
std::string fragmentShader(std::string_view code) {
  return fmt::format(
      "#version 300 es\nprecision highp float; uniform vec4 u; uniform sampler2D s; in vec2 uv; out vec4 colour;\n{}",
      code);
}

std::string typeOfValue(std::string_view expression) {
  const Module module(
      fragmentShader(fmt::format("struct Lamp {{ mat3x2 turns[2]; }}; uniform Block {{ Lamp lamp; }} block;"
                                 "float f(float x) {{ return x; }} ivec2 f(vec2 x) {{ return ivec2(x); }}"
                                 "void main() {{ {}; }}",
                                 expression)),
      Stage::Fragment);
  return module.valid() ? module.main().body->children.at(0)->value->type.name() : module.error()->message;
}

TEST(GlslModule, ExpressionsHaveTheLanguagesTypes) {
  for (const auto& [expression, type] : std::vector<std::pair<std::string, std::string>>{
           {"2.0 * u.zyx", "vec3"},
           {"block.lamp.turns[1] * u.xyz", "vec2"},
           {"uv * block.lamp.turns[0]", "vec3"},
           {"block.lamp.turns[0][2]", "vec2"},
           {"f(1.)", "float"},
           {"f(uv)", "ivec2"},
           {"textureSize(s, 0)", "ivec2"},
           {"lessThan(u, u)", "bvec4"},
           {"u == u ? 1u : 0x2u", "uint"},
           {"step(0.5, uv)", "vec2"},
           {"dot(u, u)", "float"},
           {"float[2](1e3, .5)[1]", "float"},
           {"absent", "absent is not declared"},
           {"block.lamp.glow", "Lamp has no member glow"},
       })
    EXPECT_EQ(typeOfValue(expression), type) << expression;
}

TEST(GlslModule, FunctionsAreThoseThatMainReaches) {
  const Module module(fragmentShader("void b(); void unused() {} void a() { b(); } void b() {} void main() { a(); }"),
                      Stage::Fragment);
  std::vector<std::string> names;
  for (const Function* function : module.functions()) names.push_back(function->name);
  EXPECT_THAT(names, ElementsAre("b", "a", "main"));
  EXPECT_THAT(Module("void a() { a(); } void main() { a(); }", Stage::Vertex).errorText("x"),
              HasSubstr("a calls itself"));
}

TEST(GlslModule, AnErrorInAMacroStandsWhereItWasUsed) {
  const Module module("#define TINT absent\r\nvoid main() {\r\n  gl_FragColor = TINT;\r\n}", Stage::Fragment);
  EXPECT_THAT(module.errorText("tint.frag"), HasSubstr("tint.frag:3:18: error: absent is not declared"));
}

/// Each line's operations of one class, when every counter stands at 1.
std::map<uint32_t, double> operationsByLine(std::string_view code, Operation operation) {
  const Module module(fragmentShader(code), Stage::Fragment);
  const CountingPlan plan = addCounting(module, 4).plan;
  OperationMix weights;
  weights.values.fill(1);
  std::map<uint32_t, double> found;
  for (const LineProfile& line :
       CostModel(module, plan, std::vector<uint64_t>(plan.counters, 1), weights).costs().lines)
    if (line.operations[operation] > 0) found[line.line] = line.operations[operation];
  return found;
}

TEST(GlslCosts, WorkIsChargedToTheLineThatUsesAMacroAndNotForConstantsOrDeadCode) {
  const char* code = R"(#define WAVE(x) sin(x)
    void main() {
      vec3 a = WAVE(u.xyz);
      float b = sin(2.0) + cos(u.w);
      vec4 unused = sin(u);
      colour = vec4(a, b) + texture(s, uv);
    })";
  using Lines = std::map<uint32_t, double>;
  EXPECT_EQ(operationsByLine(code, Operation::Trigonometric), (Lines{{5, 3}, {6, 1}}));
  EXPECT_EQ(operationsByLine(code, Operation::TextureSample), (Lines{{8, 1}}));
}

TEST(GlslEdits, OnlyLoopsThatDataEndsAreOpen) {
  const auto isOpen = [](std::string_view loop) {
    const std::string code = fmt::format("void main() {{ float x = texture(s, uv).x; {} colour = vec4(x); }}", loop);
    return hasLoops(Module(fragmentShader(code), Stage::Fragment), Loops::Open);
  };
  EXPECT_FALSE(isOpen("for (int i = 0; i < 8; i++) x *= x;"));
  EXPECT_TRUE(isOpen("while (x < 1.0) x *= 2.0;"));
  EXPECT_TRUE(isOpen("for (float t = 0.0; t < 1.0; t += x) x *= 2.0;"));
}

TEST(GlslEdits, ACutTakesTheWorkOutAndKeepsItsResultInUse) {
  const Module module(fragmentShader("void main() { vec4 a = u * 2.0; vec4 b = sin(a); if (b.x > 0.) discard; "
                                     "colour = cos(b); }"),
                      Stage::Fragment);
  const std::vector<const Stmt*>& statements = module.main().body->children;
  const std::string cut = cutStatement(module, *statements[1]).value().source;
  EXPECT_THAT(cut, Not(HasSubstr("sin (")));
  EXPECT_THAT(cut, HasSubstr("cos ( b )"));
  EXPECT_TRUE(Module(cut, Stage::Fragment).valid()) << cut;
  EXPECT_FALSE(cutStatement(module, *statements[2]));
}

TEST(GlslEdits, AddedNamesAvoidTheShadersOwn) {
  const Module module("float fs_alive; void main() {}", Stage::Fragment);
  EXPECT_NE(ShaderEditor(module).name("alive"), "fs_alive");
}

}  // namespace
}  // namespace framescope::glsl
