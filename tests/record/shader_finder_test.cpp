#include "record/shader_finder.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace framescope::record {
namespace {

/// Such as "1=a.ts:2 3=a.ts:4", for the lines that are found.
std::string found(std::vector<WrittenText> texts, std::string_view shader) {
  std::string text;
  for (const auto& [line, place] : ShaderFinder(std::move(texts)).find(shader))
    text += fmt::format("{}{}={}:{}", text.empty() ? "" : " ", line, place.url, place.line);
  return text;
}

TEST(ShaderFinder, FollowsHolesConcatenationAndEscapes) {
  const std::string script = R"js(// It's a comment with a ` in it.
const quoted = /["`]/, half = 1 / 2;
const head = 'struct Light { power: f32 }\n' +
  "const LIGHTS = array<Light, 4>();\n";
const body = `
  fn shade() -> f32 {
    ${helpers(`nested ${1}`)}
    for (var i = 0; i < ${rounds}; i++) { total += sin(f32(i)); }
    ${fast ? 'let table = &lookUp;' : 'var table = lookUp;'}
    return total * table.scale;
  }`;)js";
  EXPECT_EQ(found({{"a.ts", script}}, R"(struct Light { power: f32 }
const LIGHTS = array<Light, 4>();

fn shade() -> f32 {
  var total = generated();
  for (var i = 0; i < 64; i++) { total += sin(f32(i)); }
  var table = lookUp;
  return total * table.scale;
})"),
            "1=a.ts:3 2=a.ts:4 4=a.ts:6 6=a.ts:8 7=a.ts:9 8=a.ts:10 9=a.ts:11");
}

TEST(ShaderFinder, FollowsIncludesInFilesAsPeopleSaveThem) {
  const WrittenText main{"main.glsl",
                         "\xEF\xBB\xBFuniform vec2 place;\r\n#include \"noise.glsl\"\r\n\r\nvoid main() "
                         "{\r\n\tdraw(noise(place));\r\n}\r\n",
                         false};
  const WrittenText noise{"noise.glsl", "float noise(vec2 at) {\n  return fract(at.x);\n}\n", false};
  EXPECT_EQ(found({main, noise},
                  "#version 300 es\nuniform vec2 place;\nfloat noise(vec2 at) {\n  return fract(at.x);\n}\n"
                  "void main() {\n  draw(noise(place));\n}"),
            "2=main.glsl:1 3=noise.glsl:1 4=noise.glsl:2 5=noise.glsl:3 6=main.glsl:4 7=main.glsl:5 8=main.glsl:6");
}

TEST(ShaderFinder, TellsEqualLinesApartByTheirNeighbours) {
  const std::string shared = "let colour = textureSample(image, linear, uv);\n";
  const std::vector<WrittenText> texts{{"blur.wgsl", "fn blur() {\n" + shared + "}", false},
                                       {"glow.wgsl", "\nfn glow() {\n" + shared + "}", false}};
  EXPECT_EQ(found(texts, "fn glow() {\n" + shared + "}"), "1=glow.wgsl:2 2=glow.wgsl:3 3=glow.wgsl:4");
}

TEST(ShaderFinder, NeverGuesses) {
  const std::string twice = "fn twice(value: f32) -> f32 {\n  return value * 2.0;\n}";
  EXPECT_EQ(found({{"a.wgsl", twice, false}, {"b.wgsl", twice, false}}, twice), "");
  // An engine's shader has one line in common with the user's, and some of a word.
  const std::string own =
      "const name = 'modelViewMatrix', code = `void main() {\n  vec4 mv = bend(position);\n"
      "  gl_Position = projectionMatrix * mv;\n  spin();\n}`;";
  EXPECT_EQ(found({{"a.js", own}},
                  "vec4 mv = modelViewMatrix * vec4(position, 1.0);\ngl_Position = projectionMatrix * mv;\n}"),
            "");
}

TEST(ShaderFinder, CountsFromTheStartOfThePage) {
  const auto places =
      ShaderFinder({{"page.html", "\nrun(`  let a = longEnough(b);`)", true, 10}}).find("let a = longEnough(b);");
  ASSERT_EQ(places.size(), 1U);
  EXPECT_EQ(places.at(1), (capture::StackFrame{"", "page.html", 12, 8, "run(`  let a = longEnough(b);`)"}));
}

TEST(ShaderFinder, TakesScriptThatEndsAnywhere) {
  const std::string script = "a = `x${b(`y\\`${/[/]\\//.test('\\'')}`)} /* */` // z\n\"open";
  for (size_t length = 0; length <= script.size(); ++length)
    EXPECT_EQ(found({{"a", script.substr(0, length)}}, "x"), "");
}

}  // namespace
}  // namespace framescope::record
