#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shader/wgsl/profile/counting_forms.hpp"
#include "shader/wgsl/profile/cut.hpp"

namespace framescope::wgsl {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The counting copies of the first entry point, with h(N) for a counter and X for a discard.
std::string copiesOf(const std::string& source) {
  const Module module(source);
  CountingPlan plan;
  std::string text = copyWithCounters(module, module.entryPoints().at(0), GeneratedNames(module), "X;", plan);
  for (size_t at = 0; (at = text.find("fs_hit(")) != std::string::npos;) text.replace(at, 6, "h");
  return text;
}

std::string countedBody(const std::string& body) {
  const std::string text = copiesOf("var<private> a: i32; @fragment fn f() {" + body + "}");
  const std::string_view start = "{h(0u); ";
  const size_t first = text.find(start) + start.size();
  return text.substr(first, text.size() - 2 - first);
}

TEST(Counting, StraightCodeSharesACounter) {
  EXPECT_EQ(countedBody("a++; if a > 0 {a++;} a++;"), "a++; if a > 0 {h(1u); a++;} a++;");
}

TEST(Counting, AJumpOrDiscardEndsTheSharing) {
  EXPECT_EQ(countedBody("if a > 0 {return;} a++;"), "if a > 0 {h(1u); return;} h(2u); a++;");
  EXPECT_EQ(countedBody("if a > 0 {discard;} a++;"), "if a > 0 {h(1u); X;} h(2u); a++;");
}

TEST(Counting, ConditionsStayLazy) {
  EXPECT_EQ(countedBody("_ = a > 0 ||a < 5;"), "_ = a > 0 || (h(1u) && (a < 5));");
  EXPECT_EQ(countedBody("if a > 0 {} else if(a < 5){}"), "if a > 0 {h(1u); } else if (h(2u) && ((a < 5))){h(3u); }");
}

TEST(Counting, LoopsKeepTheirContinuing) {
  EXPECT_EQ(countedBody("loop {continuing {break if a > 0;}}"),
            "loop {h(1u); continuing {h(2u); break if  (a > 0) && h(3u);}}");
  EXPECT_EQ(countedBody("for (; a < 5; a++) {}"), "for (;  (h(1u) && (a < 5)); a++) {h(2u); }");
  EXPECT_EQ(countedBody("for (a = 0;; a++) {break;}"),
            "{ a = 0; loop { {h(1u); break;} continuing { h(2u); a++; } } }");
}

TEST(Counting, EachCallHasItsOwnCopy) {
  EXPECT_EQ(copiesOf("fn g(x: bool) {if x {}} @fragment fn f() {g(true); g(false);}"),
            " fn fs_0() {h(0u); fs_1(true); fs_2(false);}\n"
            "fn fs_1(x: bool) {if x {h(1u); }}\n"
            "fn fs_2(x: bool) {if x {h(2u); }}\n");
}

TEST(Counting, AnExponentialCallTreeIsMerged) {
  std::string source = "fn g0() {} @fragment fn f() { g40(); }";
  for (int i = 0; i < 40; ++i) source += fmt::format("fn g{0}() {{ g{1}(); g{1}(); }}", i + 1, i);
  const Module module(source);
  const CountingShader shader = addCounting(module, module.entryPoints()[0], {});
  EXPECT_TRUE(shader.plan.mergedContexts);
  EXPECT_EQ(shader.plan.contexts.size(), 42U);
}

TEST(Counting, SurvivesTheUsersNames) {
  const Module module(R"(
    const fs_counts = 1;
    struct u32 { @location(0) f32: vec2i }
    fn atomicAdd(x: i32) -> i32 { return x; }
    @vertex fn v(array: u32) -> @builtin(position) vec4f { return vec4f(vec4(atomicAdd(array.f32.x + fs_counts))); }
    @fragment fn f() -> @location(0) vec4f { let subgroupElect = 1.0; return vec4f(subgroupElect); })");
  ASSERT_EQ(module.entryPoints().size(), 2U) << module.errorText("original");
  for (const EntryPoint& entry : module.entryPoints()) {
    for (const CountingOptions& options : countingForms(module, entry)) {
      EXPECT_EQ(Module(addCounting(module, entry, options).source).errorText("counting"), "");
    }
  }
}

TEST(Counting, AndCuttingKeepHalfFloatsValid) {
  const Module module(R"(enable f16;
    @vertex fn v(@location(0) a: vec3h, @location(1) b: f16) -> @builtin(position) vec4f {
      var m = mat2x2h(a.xy, a.yz);
      m *= b;
      return vec4f(vec4(m[0], m[1]));
    }
    @fragment fn f(@location(0) a: vec4h) -> @location(0) vec4h { let b = a * 2h; return b; })");
  ASSERT_EQ(module.entryPoints().size(), 2U) << module.errorText("original");
  for (const EntryPoint& entry : module.entryPoints()) {
    for (const CountingOptions& options : countingForms(module, entry))
      EXPECT_EQ(Module(addCounting(module, entry, options).source).errorText("counting"), "");
    for (const Stmt* stmt : entry.function->body->children) {
      const Module cut(cutStatement(module, entry, *entry.function, *stmt, {}).value_or(CutShader{}).source);
      EXPECT_EQ(cut.entryPoints().size(), 2U) << cut.errorText("cut");
    }
  }
}

TEST(Counting, OnlySomeShadersRuleAnEarlyTestOut) {
  const Module module(
      "@fragment fn plain() {} @fragment fn cut() { discard; } @fragment fn deep() -> @builtin(frag_depth) f32 { "
      "return 0; }");
  const std::vector<EntryPoint>& entries = module.entryPoints();
  EXPECT_EQ(earlyTestObstacle(entries[0], true), "");
  EXPECT_EQ(earlyTestObstacle(entries[1], false), "");
  EXPECT_THAT(std::string(earlyTestObstacle(entries[1], true)), HasSubstr("discard"));
  EXPECT_EQ(earlyTestObstacle(entries[2], false), "writes frag_depth");
}

class Cutting : public testing::Test {
 protected:
  std::optional<CutShader> cut(size_t statement) const {
    const EntryPoint& entry = module_.entryPoints().at(0);
    return cutStatement(module_, entry, *entry.function, *entry.function->body->children[statement],
                        {.uniform = 1, .storage = 2});
  }

  const Module module_{R"(@group(0) @binding(0) var<storage, read_write> out: array<f32>;
var<private> total: f32;
fn add(p: ptr<function, vec2f>) { total += sin(p.x); p.y = 1; }
@compute @workgroup_size(1) fn main(@builtin(local_invocation_id) id: vec3u) {
  var v = vec2f(tan(f32(id.y)));
  for (var i = 0; i < 9; i++) {
    add(&v);
  }
  if total > 1 { return; }
  out[id.x] = total;
})"};
};

TEST_F(Cutting, ConsumesTheInputsAndStandsInForTheResults) {
  const std::string source = cut(1).value_or(CutShader{}).source;
  EXPECT_THAT(source, Not(HasSubstr("add(&v)")));
  for (const char* part : {"f32(v[0])", "f32(total)", "total = f32(fs_halves[0]);", "v = vec2<f32>("})
    EXPECT_THAT(source, HasSubstr(part));
  EXPECT_EQ(LineIndex(source).text(9), "  if total > 1 { return; }");
}

TEST_F(Cutting, GivesValidShadersThatUseTheSameBindings) {
  for (const size_t statement : {0, 1, 3}) {
    const CutShader shader = cut(statement).value_or(CutShader{});
    const Module module(shader.source);
    ASSERT_TRUE(module.valid()) << module.errorText("cut");
    EXPECT_EQ(shader.usesStorage, statement == 3);
    EXPECT_EQ(module.entryPoints().at(0).bindings.size(), statement == 3 ? 3U : 2U);
  }
}

TEST_F(Cutting, RefusesAStatementThatJumpsOut) { EXPECT_FALSE(cut(2)); }

}  // namespace
}  // namespace framescope::wgsl
