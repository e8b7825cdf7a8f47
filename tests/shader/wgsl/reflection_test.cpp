#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shader/edits.hpp"
#include "shader/wgsl/module.hpp"

namespace framescope::wgsl {
namespace {

using testing::ElementsAre;

std::vector<uint32_t> offsetsOf(const Type* type) {
  std::vector<uint32_t> offsets;
  for (const Member& member : type->members) offsets.push_back(member.offset);
  return offsets;
}

std::vector<std::string_view> bindingNames(const EntryPoint* entry) {
  std::vector<std::string_view> names;
  for (const Binding& binding : entry->bindings) names.push_back(binding.variable->name);
  return names;
}

TEST(Reflection, LaysStructsOut) {
  const Module module(R"(enable f16;
    struct Inner { a: f32, b: vec3f, c: f16 }
    struct Outer { a: vec2h, b: mat3x3f, c: array<Inner, 2>, @size(20) d: u32, @align(64) e: atomic<i32>, f: array<vec3u> })");
  ASSERT_TRUE(module.valid());
  const Type* inner = module.declarations()[0]->type;
  const Type* outer = module.declarations()[1]->type;
  EXPECT_THAT(offsetsOf(inner), ElementsAre(0, 16, 28));
  EXPECT_EQ(inner->size, 32U);
  EXPECT_THAT(offsetsOf(outer), ElementsAre(0, 16, 64, 128, 192, 208));
  EXPECT_EQ(outer->members.back().type->stride(), 16U);
  EXPECT_EQ(outer->size, 256U);
  EXPECT_TRUE(outer->runtimeSized);
}

TEST(Reflection, FollowsCallsAndScopes) {
  const Module module(R"(
    @group(1) @binding(0) var<uniform> scale: f32;
    @group(0) @binding(2) var<storage, read_write> out: array<f32>;
    @group(0) @binding(1) var<uniform> hidden: f32;
    struct Varyings { @builtin(position) at: vec4f, @location(3) @interpolate(flat, either) id: u32 }
    fn store(x: f32) { out[0] = x * scale; }
    @vertex fn v() -> Varyings { let hidden = scale; return Varyings(vec4f(hidden), 0); }
    @fragment fn f(in: Varyings) { store(in.at.x); }
    @fragment fn g() { discard; })");
  ASSERT_TRUE(module.valid());
  const EntryPoint* fragment = module.findEntryPoint(Stage::Fragment, "f");
  EXPECT_THAT(bindingNames(module.findEntryPoint(Stage::Vertex)), ElementsAre("scale"));
  EXPECT_THAT(bindingNames(fragment), ElementsAre("out", "scale"));
  EXPECT_EQ(fragment->function->effects & (kWritesResources | kDiscards), kWritesResources);
  EXPECT_EQ(fragment->inputs.at(1).location, 3U);
  EXPECT_EQ(fragment->inputs.at(1).sampling, "either");
  EXPECT_EQ(module.findEntryPoint(Stage::Fragment), nullptr);
  EXPECT_EQ(module.bindings().size(), 3U);
}

TEST(SourceEdits, ApplyByTheOriginalOffsets) {
  SourceEdits edits("one two three");
  edits.replace({4, 7}, "2");
  edits.insert(4, "(");
  edits.insert(4, "[");
  edits.insert(9, "lost");
  EXPECT_EQ(edits.apply({8, 13}), "tlosthree");
  edits.replace({8, 13}, "3");
  EXPECT_EQ(edits.apply(), "one ([2 3");
}

}  // namespace
}  // namespace framescope::wgsl
