#include "shader/wgsl/profile/half_resolution.hpp"

#include <gtest/gtest.h>

namespace framescope::wgsl {
namespace {

/// A fragment shader's body as it comes out, with <…> around what is doubled.
std::string doubledIn(const std::string& body) {
  const std::string head = R"(struct In { @builtin(position) at: vec4f, @location(0) uv: vec2f }
    @group(0) @binding(0) var<uniform> size: vec2f; @group(0) @binding(1) var t: texture_2d<f32>; override width: f32;
    @fragment fn main(in: In) {)";
  const Module module(head + body + "}");
  EXPECT_EQ(module.errorText("original"), "");
  std::string text = forHalfResolution(module, module.entryPoints().at(0)).value_or(head + body + "}");
  EXPECT_EQ(Module(text).errorText("changed"), "");
  for (const auto& [from, to] : {std::pair<std::string, std::string>{" ((", "<"}, {") * 2)", ">"}}) {
    for (size_t at = 0; (at = text.find(from)) != std::string::npos;) text.replace(at, from.size(), to);
  }
  return text.substr(head.size(), text.size() - head.size() - 1);
}

TEST(HalfResolution, DoublesPixelsWhereTheyMeetASize) {
  for (const char* marked :
       {"_ = <in.at.xy> / size;", "_ = <in.at.x> / width;", "_ = vec2(<in.at.x>, size.y - <in.at.y>) * (1 / size);",
        "let p = (<2 * in.at.xy> - size) / size.y; _ = p * size;",
        "let p = vec2u(in.at.xy); _ = textureLoad(t, p, 0); _ = <p> / vec2u(size);",
        "var p: vec4f; p = in.at; let s = size; _ = <p.xy> / s;",
        "_ = <in.at.xy> / size;} fn unused(p: vec2f) { _ = p / size;",
        "f(in.at.xy);} fn f(p: vec2f) { _ = <p> / size;"}) {
    std::string plain = marked;
    std::erase_if(plain, [](char letter) { return letter == '<' || letter == '>'; });
    EXPECT_EQ(doubledIn(plain), marked);
  }
}

TEST(HalfResolution, LeavesOtherUsesOfThePositionAlone) {
  for (const char* body : {"_ = in.at.xy / vec2f(textureDimensions(t)) * size;", "_ = in.at.z * size.x;",
                           "_ = textureLoad(t, vec2i(in.at.xy * size), 0) * size.x;", "_ = in.at.xy % 2 * size;",
                           "_ = in.uv / size;", "var p = in.at.xy; p = sin(p); _ = p / size;"}) {
    EXPECT_EQ(doubledIn(body), body);
  }
}

}  // namespace
}  // namespace framescope::wgsl
