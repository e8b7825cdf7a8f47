#include "shader/wgsl/profile/loop_guard.hpp"

#include <gmock/gmock.h>
#ifdef FRAMESCOPE_PROPERTY_TESTS
#include <rapidcheck/gtest.h>
#endif

#include "support/looping_shaders.hpp"

namespace framescope::wgsl {
namespace {

bool isOpen(const std::string& loop) {
  const Module module("override n = 4; var<private> x: i32; fn g(p: ptr<function, i32>) {} fn f() {" + loop + "}");
  EXPECT_TRUE(module.valid()) << module.errorText("loop");
  return loopsOf(module).at(0).open;
}

TEST(Loops, AreClosedOnlyIfNoDataHasASay) {
  for (const char* loop :
       {"for (var i = 0; i < 9; i++) { if x > 0 { continue; } }", "for (var i = n; 0 < i; i -= 2) {}",
        "for (var i = 0; i < n; i++) { loop { break; } switch x { default: { break; } } }"})
    EXPECT_FALSE(isOpen(loop)) << loop;
  for (const char* loop : {"for (var i = x; i < 9; i++) {}", "for (var i = 0; i < x; i++) {}",
                           "for (var i = 0; i < 9; i += x) {}", "for (var i = 0; i < 9; x++) {}",
                           "for (var i = 0; i < 9; i++) { i -= x; }", "for (var i = 0; i < 9; i++) { g(&i); }",
                           "for (var i = 0; i < 9; i++) { if x > 0 { return; } }", "while x > 0 {}"})
    EXPECT_TRUE(isOpen(loop)) << loop;
}

TEST(Loops, GetTwoToEightTimesWhatTheyNeeded) {
  EXPECT_EQ(limitAbove(0), 64);
  EXPECT_EQ(limitAbove(16), 128);
  EXPECT_EQ(limitAbove(1024), 8192);
}

#ifdef FRAMESCOPE_PROPERTY_TESTS
/// Whether a loop's body starts by counting a round, and by leaving once that count is too high.
bool startsWithGuard(const Module& module, const Stmt& loop) {
  const auto& body = loop.body->children;
  if (body.size() < 2 || body[0]->kind != StmtKind::Increment) return false;
  const std::string counter(body[0]->target->name);
  return body[1]->range.of(module.source()) == "if " + counter + " >= 64u { break; }";
}

RC_GTEST_PROP(Loops, AreAllGuardedInEveryCut, (uint32_t seed)) {
  const test::LoopingShader shader(seed);
  const Module module(shader.source);
  RC_ASSERT(module.errorText("shader").empty());
  const EntryPoint& entry = *module.findEntryPoint(Stage::Fragment);
  const LoopLimits limits = limitsForOpenLoops(module, entry, 64);
  RC_ASSERT(static_cast<size_t>(std::ranges::count(limits, 64)) == shader.openLoops);
  test::forEachStatement(entry, [&](const Decl& function, const Stmt& stmt) {
    const std::optional<CutShader> cut = cutStatement(module, entry, function, stmt, {1, 2});
    if (!cut) return;
    const Module guarded(guardCut(module, stmt, *cut, limits).source);
    RC_ASSERT(guarded.errorText("cut").empty());
    for (const Loop& loop : loopsOf(guarded)) {
      const bool fixed = loop.stmt->range.of(guarded.source()).starts_with("for (var i = 0; i < 3; i++)");
      RC_ASSERT(fixed || startsWithGuard(guarded, *loop.stmt));
    }
  });
}
#endif

TEST(Cut, ReadsACopiedTableWhereItIs) {
  const auto cutOf = [](const std::string& rest) {
    const Module module(
        "@group(0) @binding(0) var<uniform> table: array<vec4f, 128>;\n"
        "@fragment fn f(@location(0) x: f32) -> @location(0) vec4f { var local = table; " +
        rest + " }");
    const Decl& function = *module.entryPoints().at(0).function;
    const auto cut = cutStatement(module, module.entryPoints()[0], function, *function.body->children[0], {1, 2});
    EXPECT_TRUE(!cut || Module(cut->source).valid());
    return cut ? cut->source : "";
  };
  EXPECT_THAT(cutOf("return local[u32(x)];"), testing::HasSubstr("= &table; return (*fs_table)[u32(x)];"));
  EXPECT_EQ(cutOf("local[1].x = x; return local[u32(x)];"), "");
}

}  // namespace
}  // namespace framescope::wgsl
