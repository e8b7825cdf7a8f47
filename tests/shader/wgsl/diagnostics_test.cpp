#include <gmock/gmock.h>
#include <gtest/gtest.h>
#ifdef FRAMESCOPE_PROPERTY_TESTS
#include <rapidcheck/gtest.h>
#endif

#include "shader/wgsl/module.hpp"
#include "shader/wgsl/validate/validate.hpp"

namespace framescope::wgsl {
namespace {

using testing::HasSubstr;

std::string errorsOf(const std::string& source) { return Module(source).errorText("s.wgsl"); }

std::string repeatedText(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Diagnostics, GiveLineColumnAndCaret) {
  EXPECT_EQ(errorsOf("fn f() {\r\n\tlet é = missing + 1;\r\n}"),
            "s.wgsl:2:10: error: 'missing' is not declared\n"
            " let é = missing + 1;\n"
            "         ^^^^^^^\n");
}

TEST(Diagnostics, ShowOnlyAWindowOfALongLineAndNoControlCharacters) {
  const std::string text = errorsOf("/*" + std::string(5000, 'x') + "\x1b[2J*/ const a = b;");
  EXPECT_THAT(text, HasSubstr("s.wgsl:1:5020: error"));
  EXPECT_LT(text.size(), 400U);
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(Diagnostics, GoOnAtTheNextDeclaration) {
  EXPECT_EQ(Module("fn a() { let = 1; }\nconst ok = 1;\nfn b() { if { } }").diagnostics().size(), 2U);
  EXPECT_EQ(Module("fn a() { x = 1; }\nfn b() { y = 1; }").diagnostics().size(), 2U);
}

TEST(Diagnostics, NameEachKindOfMistake) {
  const std::pair<const char*, const char*> cases[] = {
      {"/* /* */", "never closed"},
      {"const a = 012;", "cannot start with 0"},
      {"const a = 1 & 2 | 3;", "needs parentheses"},
      {"const a = 1 + 2 << 3;", "needs parentheses"},
      {"const class = 1;", "reserved word"},
      {"const a = 1; enable f16;", "must come before"},
      {"enable warp_drive;", "does not know the extension"},
      {"const a = 1h;", "needs 'enable f16;'"},
      {"const a = b; const b = a;", "depends on itself"},
      {"fn a() { b(); } fn b() { a(); }", "calls itself"},
      {"fn a() { let x = 1; let x = 2; }", "already declared"},
      {"const a: u32 = -1;", "does not fit in u32"},
      {"const a = 1 / 0;", "division by zero"},
      {"const a = 9223372036854775807 + 1;", "overflows"},
      {"const a = 1e38f * 10;", "does not fit in f32"},
      {"const a = array(1, 2)[2];", "out of bounds"},
      {"const_assert 1 > 2;", "const_assert failed"},
      {"const a = 1u + 1i;", "does not apply to u32 and i32"},
      {"const a = vec3f(1, 2);", "no form of 'vec3f'"},
      {"const a = dot(vec2f(), vec3f());", "no form of 'dot'"},
      {"const a = vec2f().z;", "no member 'z'"},
      {"const a = mat2x3f() * vec3f();", "does not apply"},
      {"fn a() { let x = 1; x = 2; }", "cannot be assigned"},
      {"fn a(x: f32) -> f32 { if x > 0 { return 1; } }", "without returning"},
      {"fn a() { break; }", "nothing here to break"},
      {"fn a() { loop { } }", "never ends"},
      {"fn a() { switch 1 { case 1 {} } }", "exactly one default"},
      {"fn a() { sin(1.0); }", "must be used"},
      {"var<uniform> u: f32;", "needs @group and @binding"},
      {"@group(0) @binding(0) var<uniform> u: array<f32>;", "cannot hold"},
      {"@group(0) @binding(0) var t: texture_2d<f32>; fn a() { _ = textureLoad(t, vec2i()); }", "no form of"},
      {"@compute fn a() {}", "needs @workgroup_size"},
      {"@vertex fn a() -> @location(0) vec4f { return vec4f(); }", "must return @builtin(position)"},
      {"@fragment fn a(@location(0) i: u32) {}", "@interpolate(flat)"},
      {"fn b() { discard; } @compute @workgroup_size(1) fn a() { b(); }", "uses discard"},
  };
  for (const auto& [source, message] : cases) EXPECT_THAT(errorsOf(source), HasSubstr(message)) << source;
}

TEST(Diagnostics, AcceptTheCornersOfTheGrammar) {
  for (const char* source : {
           "\xEF\xBB\xBF const a = 0x1.8p1f + 0x.8 + 1.e2 + .5;",
           "var<private> a: array<vec2<i32>, 2>= array<vec2<i32>,(4>>1)>();",
           "fn f(a: i32, b: i32) -> bool { return a < b || b > (a) || a--b > 0; }",
           "fn f() { var v = vec3f(); let p = &v; p.x = p[1]; (*p).z += 1; v.xy = v.yx; }",
           "fn f() { loop { let a = 1; continuing { break if a > 0; } } for (;;) { break; } }",
           "fn f(x: u32) { @diagnostic(off, derivative_uniformity) switch x { case 1, 2, default, {} } }",
           "const a = false && 1 / 0 > 0; fn min(vec3: f32) -> f32 { let f32 = vec3; return f32; }",
           "fn f() -> S { return S(1); } struct S { a: T, } alias T = f32;",
       }) {
    EXPECT_EQ(errorsOf(source), "") << source;
  }
}

// The software adapter has no f16, so Chromium cannot judge these. 65,504 is the greatest half, and 15 its bias.
TEST(Diagnostics, HoldHalvesToTheirRange) {
  const auto errorsIn = [](std::string_view statement) {
    return creationErrors(Module(fmt::format("enable f16; fn f(h: f16) {{ {} }}", statement))).size();
  };
  for (const char* statement :
       {"_ = 65505h;", "_ = max(h, 65505);", "_ = f16(65505f);", "_ = ldexp(h, 17);", "_ = smoothstep(1, 1.0001, h);"})
    EXPECT_EQ(errorsIn(statement), 1U) << statement;
  for (const char* statement : {"_ = 65504h;", "_ = max(h, -65504);", "_ = ldexp(h, 16);", "_ = h / 0;"})
    EXPECT_EQ(errorsIn(statement), 0U) << statement;
}

// Nor has it these two extensions.
TEST(Diagnostics, HoldBlendSourcesAndPrimitiveIndicesToTheirRules) {
  const auto errorsIn = [](const std::string& source) { return creationErrors(Module(source)).size(); };
  const std::string enable = "enable dual_source_blending;", first = "struct O { @location(0) @blend_src(0) a: f32,";
  const std::string both = first + "@location(0) @blend_src(1) b: f32 }";
  const std::string indexed = "@fragment fn f(@builtin(primitive_index) i: u32) {}";
  EXPECT_EQ(errorsIn(enable + both + "@fragment fn f() -> O { return O(); }"), 0U);
  EXPECT_EQ(errorsIn("enable primitive_index;" + indexed), 0U);
  const std::string broken[] = {both, indexed, enable + first + "}",
                                enable + first + "@location(0) @blend_src(1) b: i32 }",
                                enable + both + "@fragment fn f(o: O) {}"};
  for (const std::string& source : broken) EXPECT_EQ(errorsIn(source), 1U) << source;
}

TEST(Diagnostics, LeaveAShaderThatBreaksARuleReadable) {
  const Module module("@compute @workgroup_size(1u, 1i) fn main() {}\nfn half(x: i32) -> i32 { return x / 0; }");
  EXPECT_EQ(module.entryPoints().size(), 1U);
  EXPECT_EQ(creationErrors(module).size(), 2U);
}

TEST(Diagnostics, CapNesting) {
  constexpr size_t kDeep = 100'000;
  std::string chain, aliases = "alias t0 = f32;";
  for (size_t i = 0; i < 5000; ++i) {
    chain += fmt::format("const c{} = c{};", i, i + 1);
    aliases += fmt::format("alias t{} = array<t{}, 1>;", i + 1, i);
  }
  for (const std::string& source :
       {"const a = " + repeatedText("(", kDeep), "const a = " + repeatedText("!", kDeep),
        "const a = 1" + repeatedText("+1", kDeep), "fn f() " + repeatedText("{", kDeep),
        "fn f() { if a {} " + repeatedText("else if a {} ", kDeep),
        "alias a = " + repeatedText("array<", kDeep) + "f32" + repeatedText(">", kDeep), chain, aliases}) {
    EXPECT_THAT(errorsOf(source), HasSubstr("nested more than")) << source.substr(0, 30);
  }
}

#ifdef FRAMESCOPE_PROPERTY_TESTS
RC_GTEST_PROP(Diagnostics, AnyRunOfTokensIsAcceptedOrPlaced, ()) {
  const auto word = rc::gen::element<std::string>("fn f()", "{", "}", "(", ")", "<", ">", "let a =", "var<", "a",
                                                  "vec2", "array", "1", "2.", ";", ",", "-", "&", "[", "]", ".x", "if",
                                                  "@", "const c =", "\n", "\xE2");
  std::string source;
  for (const std::string& each : *rc::gen::container<std::vector<std::string>>(word)) source += each + " ";
  const Module module(source);
  for (const Diagnostic& diagnostic : creationErrors(module)) RC_ASSERT(diagnostic.range.end <= source.size());
  RC_ASSERT(module.valid() == module.errorText("s").empty());
}
#endif

}  // namespace
}  // namespace framescope::wgsl
