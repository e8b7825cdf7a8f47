#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "native/isa/source_lines.hpp"

namespace framescope::native {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<Instruction> amd(std::initializer_list<std::string> lines, AmdTraits traits = {}) {
  std::string text;
  for (const std::string& line : lines) text += line.ends_with(':') ? line + "\n" : "\t" + line + "   ; bf800000\n";
  return readAmdListing(text, traits);
}

std::vector<Instruction> tied(std::vector<Instruction> code, const std::string& body) {
  const wgsl::Module module("@fragment fn main(@location(0) x: f32) -> @location(0) f32 {\n" + body + "\n}");
  EXPECT_TRUE(module.valid()) << module.errorText("test");
  tieToLines(code, module, module.entryPoints().at(0));
  return code;
}

TEST(AmdWaits, DependOnAllButTheLastFewLoads) {
  const auto code = amd({"buffer_load_dword v0", "image_sample v1", "buffer_load_dword v2", "s_load_dword s0",
                         "s_waitcnt vmcnt(1)", "s_waitcnt vmcnt(0) lgkmcnt(0)", "s_waitcnt vmcnt(0)"});
  EXPECT_THAT(code[4].waitsOn, ElementsAre(0, 1));
  EXPECT_THAT(code[5].waitsOn, ElementsAre(2, 3));
  EXPECT_THAT(code[6].waitsOn, IsEmpty());
}

TEST(AmdWaits, CountStoresOnlyBeforeRdna) {
  const std::initializer_list<std::string> lines{"buffer_load_dword v0", "buffer_store_dword v1", "s_waitcnt vmcnt(0)",
                                                 "s_waitcnt_vscnt null, 0x0"};
  EXPECT_THAT(amd(lines, {.rdna = false})[2].waitsOn, ElementsAre(0, 1));
  EXPECT_THAT(amd(lines)[2].waitsOn, ElementsAre(0));
  EXPECT_THAT(amd(lines)[3].waitsOn, ElementsAre(1));
}

TEST(AmdWaits, FollowLoopsAndBranches) {
  const auto code = amd({"buffer_load_dword v0", "BB1:", "s_waitcnt vmcnt(0)", "s_cbranch_scc1 BB3",
                         "buffer_load_dword v0", "s_branch BB1", "BB3:", "s_waitcnt vmcnt(0)", "s_endpgm"});
  EXPECT_THAT(code[1].waitsOn, ElementsAre(0, 3));
  EXPECT_THAT(code[5].waitsOn, IsEmpty());
}

TEST(IntelListing, JoinsSendsAndFollowsTokens) {
  const auto code = readIntelListing(
      "Push constant ranges:\n"
      "send(8)   g25UD  g28UD  nullUD  0x04120002  0x00000000\n"
      "    sampler MsgDesc: sample SIMD8 Surface = 2 Sampler = 0 mlen 2 ex_mlen 0 rlen 1 { align1 1Q @3 $1 };\n"
      "math sin(8)  g23<1>F  g25<8,8,1>F  null<8,8,1>F  { align1 1Q $3 };\n"
      "mul(8)  g124<1>F  g23<8,8,1>F  0x40e3ef9eF  /* 7.123F */ { align1 1Q $1.dst };\n");
  ASSERT_EQ(code.size(), 3);
  EXPECT_EQ(code[0].unit, Unit::Texture);
  EXPECT_EQ(code[1].telltale, Telltale::Sine);
  EXPECT_THAT(code[2].waitsOn, ElementsAre(0));
  EXPECT_THAT(code[2].literals, ElementsAre(0x40e3ef9e));
}

TEST(SourceLines, AreOnlyThoseThatCanMakeTheInstruction) {
  const auto code = tied(amd({"v_sin_f32 v0, v0", "v_cos_f32 v0, v0", "v_log_f32 v0, v0", "v_add_f32 v0, v0, v1"}),
                         "let a = sin(x);\nlet b = tan(a);\nlet c = pow(b, x) + log(2.0);\nreturn c + log(3.0);");
  EXPECT_THAT(code[0].lines, ElementsAre(2, 3));
  EXPECT_THAT(code[1].lines, ElementsAre(3));
  EXPECT_THAT(code[2].lines, ElementsAre(4)) << "the logarithm of a constant is no instruction";
  EXPECT_THAT(code[3].lines, IsEmpty());
}

TEST(SourceLines, FollowAConstantOnlyToTheLineThatComputesWithIt) {
  // 7.123, 1.37 and pi.
  const auto code =
      tied(amd({"v_mul_f32 v0, 0x40e3ef9e, v0", "v_mul_f32 v0, 0x3faf5c29, v0", "v_add_f32 v0, 0x40490fdb"}),
           "const k = 7.123;\nlet kept = 1.37;\nlet a = x * k;\nreturn a * kept + 3.14159265;");
  EXPECT_THAT(code[0].lines, ElementsAre(4));
  EXPECT_THAT(code[1].lines, IsEmpty());
  EXPECT_THAT(code[2].lines, IsEmpty());
}

}  // namespace
}  // namespace framescope::native
