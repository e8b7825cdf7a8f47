#include <gtest/gtest.h>

#include "optimize/script_edits.hpp"
#include "optimize/unified_diff.hpp"

namespace framescope::optimize {
namespace {

using enum ScriptEdit::Kind;

std::string editedScript(const std::string& script, const ScriptEdit& edit) {
  const auto edits = editsToScript(script, 0, edit);
  return edits ? shader::withEdits(script, *edits) : "not traced";
}

TEST(UnifiedDiff, IsWhatDiffWrites) {
  EXPECT_EQ(unifiedDiff("a.js", "1\n2\n3\n4\n5\n6\n7\n8\n9\n", {{{8, 9}, "five"}}),
            "--- a/a.js\n+++ b/a.js\n@@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5\n+five\n 6\n 7\n 8\n");
  EXPECT_EQ(unifiedDiff("a.js", "1\r\n2\r\n3", {{{6, 7}, "x"}}),
            "--- a/a.js\n+++ b/a.js\n@@ -1,3 +1,3 @@\n 1\r\n 2\r\n-3\n\\ No newline at end of file\n+x\n\\ No newline "
            "at end of file\n");
}

TEST(ScriptEdits, ChangeADescriptorThatIsWrittenOut) {
  EXPECT_EQ(editedScript("d.createRenderPipeline({ primitive: { cullMode: \"none\" } })", {CullBack}),
            "d.createRenderPipeline({ primitive: { cullMode: \"back\" } })");
  EXPECT_EQ(editedScript("d.createRenderPipeline({\n  layout })", {CullBack}),
            "d.createRenderPipeline({\n  primitive: { cullMode: 'back' },\n  layout })");
  EXPECT_EQ(editedScript("d.createRenderPipeline({ t: [{ blend: { a, b }, format }] })", {BlendOff}),
            "d.createRenderPipeline({ t: [{ format }] })");
  EXPECT_EQ(editedScript("p.dispatchWorkgroups(n + 1, f(a, b));", {Regroup, nullptr, {{2, 1, 1}, {8, 8, 1}}}),
            "p.dispatchWorkgroups(Math.ceil((n + 1) * 2 / 8), Math.ceil((f(a, b)) / 8));");
}

TEST(ScriptEdits, LeaveAloneWhatIsWrittenElsewhere) {
  for (const char* script : {"d.createRenderPipeline(descriptor)", "d.createRenderPipeline({ ...shared })",
                             "d.createRenderPipeline({ primitive })", "d.createRenderPipeline({"})
    EXPECT_EQ(editedScript(script, {CullBack}), "not traced") << script;
}

}  // namespace
}  // namespace framescope::optimize
