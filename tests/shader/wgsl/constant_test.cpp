#include <gtest/gtest.h>

#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {
namespace {

TEST(Constants, HaveTheirTypes) {
  const std::pair<const char*, const char*> cases[] = {
      {"1 + 2", "abstract-int"},
      {"1 + 2.0", "abstract-float"},
      {"vec2(1, 2u)", "vec2<u32>"},
      {"sqrt(4)", "abstract-float"},
      {"countOneBits(7)", "i32"},
      {"mat2x3f() * vec2(1, 2)", "vec3<f32>"},
      {"vec3h() * mat2x3h()", "vec2<f16>"},
      {"mat2x3f() * mat4x2f()", "mat4x3<f32>"},
      {"transpose(mat2x3f())", "mat3x2<f32>"},
      {"vec3(1) < vec3(2f)", "vec3<bool>"},
      {"array(1, 2f)", "array<f32, 2>"},
      {"mix(vec2f(), vec2f(), 0.5)", "vec2<f32>"},
      {"frexp(vec2f(1)).exp", "vec2<i32>"},
      {"bitcast<vec2h>(1u)", "vec2<f16>"},
  };
  for (const auto& [expression, type] : cases) {
    const Module module(fmt::format("enable f16; const a = {};", expression));
    ASSERT_TRUE(module.valid()) << module.errorText(expression);
    EXPECT_EQ(typeName(module.declarations()[0]->type), type) << expression;
  }
}

TEST(Constants, HaveTheirValues) {
  const std::pair<const char*, double> cases[] = {
      {"7 / -2", -3},
      {"-7 % 3", -1},
      {"1 << 40", 0x1p40},
      {"0xFFFFFFFFu + 2u", 1},
      {"-8i >> 1", -4},
      {"u32(-1i)", 4294967295},
      {"i32(-2.9)", -2},
      {"0x1.8p1", 3},
      {"0.1f", 0.1F},
      {"f32(1.0001h)", 1},
      {"round(2.5)", 2},
      {"vec4(vec2(1, 2), 3, 4).wzy[1]", 3},
      {"(mat2x2(1, 2, 3, 4) * vec2(5, 6)).y", 34},
      {"(vec2(5, 6) * mat2x2(1, 2, 3, 4)).y", 39},
      {"transpose(mat2x3(1, 2, 3, 4, 5, 6))[2].x", 3},
      {"determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4))", 18},
      {"cross(vec3(1, 2, 3), vec3(4, 5, 6)).y", 6},
      {"length(vec2(3, 4))", 5},
      {"smoothstep(0, 2, 0.5)", 0.15625},
      {"clamp(9, 1, 4) + max(1, 2) + abs(-3) + dot(vec2(1, 2), vec2(3, 4))", 20},
      {"select(1, 2, any(vec2(false, true)))", 2},
      {"frexp(12.0).exp", 4},
      {"modf(-1.25).fract", -0.25},
      {"bitcast<u32>(1f)", 0x3F800000},
      {"firstLeadingBit(-5i)", 2},
      {"extractBits(0xF0i, 4, 4)", -1},
      {"insertBits(0u, 0xFFu, 4, 4)", 0xF0},
      {"reverseBits(1u)", 0x80000000U},
      {"pack4x8snorm(vec4(-1, 1, 0, 0))", 0x7F81},
      {"pack2x16float(vec2(1, -2))", 0xC0003C00U},
      {"unpack4xI8(0xFE00u).y", -2},
      {"dot4I8Packed(0xFF02u, 0x0304u)", 5},
      {"S(1, array(2, 3)).b[1]", 3},
  };
  for (const auto& [expression, value] : cases) {
    const Module module(fmt::format("enable f16; struct S {{ a: f32, b: array<u32, 2> }} const a = {};", expression));
    ASSERT_TRUE(module.valid()) << module.errorText(expression);
    EXPECT_EQ(module.declarations()[1]->value->real, value) << expression;
  }
}

TEST(Constants, OverridesFollowThePipeline) {
  const Module module(R"(
    override depth: u32;
    @id(7) override side = 4;
    override area = side * side;
    @compute @workgroup_size(max(area / 2, 1), depth) fn main() {})");
  const std::span<Expr*> size = module.entryPoints().at(0).function->attribute("workgroup_size")->args;
  const auto valueOf = [&](size_t axis, const PipelineConstants& constants) {
    return module.evaluate(*size[axis], constants).value_or(Scalar{-1}).integer;
  };
  EXPECT_EQ(valueOf(0, {}), 8);
  EXPECT_EQ(valueOf(0, {{"7", 6}}), 18);
  EXPECT_EQ(valueOf(0, {{"area", 0}}), 1);
  EXPECT_EQ(valueOf(1, {}), -1);
  EXPECT_EQ(valueOf(1, {{"depth", 3}}), 3);
}

}  // namespace
}  // namespace framescope::wgsl
