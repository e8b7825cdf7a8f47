#include <gmock/gmock.h>
#ifdef FRAMESCOPE_PROPERTY_TESTS
#include <rapidcheck/gtest.h>
#endif

#include "shader/glsl/module.hpp"

namespace framescope::glsl {
namespace {

using testing::HasSubstr;

/// The tokens that are left, or the error's line and message.
std::string preprocessed(const std::string& source, const std::vector<std::string>& extensions = {}) {
  const LineIndex lines(source);
  try {
    std::string text;
    for (const Token& token : preprocess(source, lines, extensions).tokens)
      text += (text.empty() || token.text.empty() ? "" : " ") + token.text;
    return text;
  } catch (const SourceError& error) {
    return fmt::format("line {}: {}", lines.lineOf(error.diagnostic.range.begin), error.what());
  }
}

std::string timesOver(std::string_view text, size_t count) {
  std::string all;
  for (size_t index = 0; index < count; ++index) all += text;
  return all;
}

TEST(GlslPreprocessor, MacrosExpandAsInC) {
  EXPECT_EQ(preprocessed("#define A B + 1\n#define B 2\nA"), "2 + 1");
  EXPECT_EQ(preprocessed("#define TWICE(x) ((x) * 2)\nTWICE(TWICE(f(a, b)))"), "( ( ( ( f ( a , b ) ) * 2 ) ) * 2 )");
  EXPECT_EQ(preprocessed("#define F (x)\nF"), "( x )");
  EXPECT_EQ(preprocessed("#define F(x) x\nF + F\n(\n3)"), "F + 3");
  EXPECT_EQ(preprocessed("#define A B\n#define B A\nA B"), "A B");
  EXPECT_EQ(preprocessed("#define G F\n#define F(x) -x\nG(1)"), "- 1");
  EXPECT_EQ(preprocessed("#define A 1\n#undef A\nA"), "A");
  EXPECT_EQ(preprocessed("#define A 1 \\\r\n + /* two\n */ 2 // three\nA"), "1 + 2");
}

TEST(GlslPreprocessor, ConditionsChooseOneBranch) {
  for (const char* holds : {"1 + 2 * 3 == 7", "(1 << 4 | 3) == 0x13", "010 == 8", "-7 / 2 == -3 && 7 % 4 == 3",
                            "!defined X && defined(Y)", "Y > 1 || 1 / 0", "~0 == -1", "__VERSION__ == 100 && GL_ES"})
    EXPECT_EQ(preprocessed(fmt::format("#define Y 2\n#if {}\nyes\n#else\nno\n#endif", holds)), "yes") << holds;
  EXPECT_EQ(preprocessed("#if 0\n#if 1\na\n#endif\n#error no\n$ é\n#elif 1\nb\n#elif 1\nc\n#else\nd\n#endif"), "b");
}

TEST(GlslPreprocessor, OnlyEnabledExtensionsAreDefined) {
  const std::string source = "#ifdef GL_OES_standard_derivatives\nyes\n#else\nno\n#endif";
  EXPECT_EQ(preprocessed(source), "no");
  EXPECT_EQ(preprocessed(source, {"OES_standard_derivatives"}), "yes");
}

TEST(GlslPreprocessor, LineRenumbersWhatFollows) {
  EXPECT_EQ(preprocessed("#version 300 es\n__LINE__\n#line 40\n__LINE__\n\n__LINE__ __VERSION__"), "2 40 42 300");
}

TEST(GlslPreprocessor, AFaultNamesItsLine) {
  EXPECT_EQ(preprocessed("a\n#if 1\nb"), "line 2: this has no #endif");
  EXPECT_EQ(preprocessed("\n\n#endif"), "line 3: #endif has no #if");
  EXPECT_EQ(preprocessed("#include <common>"), "line 1: GLSL has no directive #include");
  EXPECT_EQ(preprocessed("#define F(a, b) a\n\nF(1)"), "line 3: F takes 2 arguments, not 1");
  EXPECT_EQ(preprocessed("a\n/* b"), "line 2: this comment does not end");
}

TEST(GlslPreprocessor, GrowthAndNestingAreCapped) {
  std::string bomb = "#define M0 x x\n";
  for (int level = 1; level <= 40; ++level) bomb += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  EXPECT_THAT(preprocessed(bomb + "M40"), HasSubstr("the macros grow past 1000000 tokens"));
  for (const std::string& source : {"#define F(x) x\n" + timesOver("F(", 500) + timesOver(")", 500),
                                    timesOver("#if 1\n", 5000), "#if " + timesOver("(", 5000) + "\n#endif"})
    EXPECT_THAT(preprocessed(source), HasSubstr("nested more than"));
  for (const std::string& body : {timesOver("{", 9000), timesOver("(", 9000), "1" + timesOver("+1", 9000)})
    EXPECT_THAT(Module("void main() {" + body + ";}", Stage::Vertex).errorText("x"), HasSubstr("nested more than"));
  EXPECT_THAT(Module(std::string(5 << 20, '\n'), Stage::Vertex).errorText("x"), HasSubstr("longer than 4 MiB"));
}

#ifdef FRAMESCOPE_PROPERTY_TESTS
RC_GTEST_PROP(GlslPreprocessor, AnyTokensGiveAModuleOrAnErrorInTheSource, ()) {
  const std::vector<std::string> words{"\n#define ", "\n#if ", "\n#else\n", "\n#endif\n", "\n#line ", "defined ", "A ",
                                       "B(",         "(",      ")",         "{",          "}",        ",",        ";",
                                       "1 ",         "float ", "=",         "for (;;)",   "\\\n",     "/*"};
  std::string source = "void main() {";
  for (const std::string& word : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(words)))
    source += word;
  const Module module(source + "\n}", Stage::Fragment);
  RC_ASSERT(module.valid() || module.error()->range.begin <= module.source().size());
}
#endif

}  // namespace
}  // namespace framescope::glsl
