#include "record/source_map.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "record/stacks.hpp"

namespace framescope::record {
namespace {

std::string placeOf(const SourceMap& map, uint32_t line, uint32_t column) {
  const auto place = map.original(line, column);
  return place ? fmt::format("{}:{}:{}", place->source->name, place->line, place->column) : "none";
}

// Worked from the specification: A is 0, C 1, D -1, E 2, I 4, K 5, and gB 16.
TEST(SourceMap, FindsTheSegmentAtOrBeforeAColumn) {
  const SourceMap map =
      SourceMap::parse(R"({"sources": ["a.ts", "b.ts"], "mappings": "EAAA,IAgBKC,E;;ACDD"})").value_or(SourceMap());
  EXPECT_EQ(placeOf(map, 0, 1), "none");
  EXPECT_EQ(placeOf(map, 0, 5), "a.ts:0:0");
  EXPECT_EQ(placeOf(map, 0, 6), "a.ts:16:5");
  EXPECT_EQ(placeOf(map, 0, 8), "none");
  EXPECT_EQ(placeOf(map, 1, 0), "none");
  EXPECT_EQ(placeOf(map, 2, 99), "b.ts:15:4");
  EXPECT_EQ(placeOf(map, 3, 0), "none");
}

TEST(SourceMap, ReadsBothNamesOfTheIgnoreList) {
  for (const char* name : {"ignoreList", "x_google_ignoreList"}) {
    const std::string text = fmt::format(R"({{"sources": ["a.ts", "b.ts"], "{}": [1, 7, "x"], "mappings": ""}})", name);
    const SourceMap map = SourceMap::parse(text).value_or(SourceMap());
    ASSERT_EQ(map.sources().size(), 2U);
    EXPECT_FALSE(map.sources()[0].ignored);
    EXPECT_TRUE(map.sources()[1].ignored);
  }
}

// S is 9, so the one segment is from the name to the name.
TEST(SourceMap, GivesAMinifiedFunctionItsName) {
  const SourceMap map =
      SourceMap::parse(R"({"sources": ["a.ts"], "sourcesContent": ["function solveCloth() {}"], "mappings": "SAAS"})")
          .value_or(SourceMap());
  EXPECT_EQ(map.originalName("function Xe(){let e=1;go(e)}", 0, 22, "Xe"), "solveCloth");
  EXPECT_EQ(map.originalName("function Xe(){let e=1;go(e)}", 0, 22, "e"), "e");
}

TEST(SourceMap, PutsTheRootBeforeEachSource) {
  const auto first = [](const char* root, const char* source) {
    const std::string text = fmt::format(R"({{"sourceRoot": {}, "sources": [{}], "mappings": "AAAA"}})", root, source);
    return placeOf(SourceMap::parse(text).value_or(SourceMap()), 0, 0);
  };
  EXPECT_EQ(first(R"("lib/sky/")", R"("sun.ts")"), "lib/sky/sun.ts:0:0");
  EXPECT_EQ(first(R"("lib/sky")", R"("sun.ts")"), "lib/sky/sun.ts:0:0");
  EXPECT_EQ(first(R"("")", R"("sun.ts")"), "sun.ts:0:0");
  EXPECT_EQ(first("null", R"("sun.ts")"), "sun.ts:0:0");
  EXPECT_EQ(first(R"("lib")", R"("webpack://app/sun.ts")"), "webpack://app/sun.ts:0:0");
  EXPECT_EQ(first(R"("lib")", "null"), "none");
}

TEST(SourceMap, ShiftsEachSectionByItsOffset) {
  const SourceMap map = SourceMap::parse(R"map()]}'
    {"sourceRoot": "not inherited", "sections": [
      {"offset": {"line": 0, "column": 0}, "map": {"sources": ["a.ts"], "mappings": "AAAA;AACA"}},
      {"offset": {"line": 1, "column": 10}, "map": {"sourceRoot": "b", "sources": ["b.ts"], "mappings": "EAIA;EACA"}},
      {"offset": {"line": 3, "column": 4}, "map": {"sections": [
        {"offset": {"line": 0, "column": 4}, "map": {"sources": ["c.ts"], "mappings": "AAAA,ECAA"}}]}}]})map")
                            .value_or(SourceMap());
  EXPECT_EQ(placeOf(map, 1, 9), "a.ts:1:0");
  EXPECT_EQ(placeOf(map, 1, 11), "none");
  EXPECT_EQ(placeOf(map, 1, 12), "b/b.ts:4:0");
  // Only a section's first line starts at its column.
  EXPECT_EQ(placeOf(map, 2, 2), "b/b.ts:5:0");
  EXPECT_EQ(placeOf(map, 3, 7), "none");
  EXPECT_EQ(placeOf(map, 3, 8), "c.ts:0:0");
  EXPECT_EQ(placeOf(map, 3, 10), "none");
}

TEST(SourceMap, RefusesWhatIsNoMap) {
  for (const char* text :
       {"<!doctype html>", "[]", R"({"sources": [], "mappings": "g"})", R"({"sources": [], "mappings": "AAAAAA"})",
        R"({"sections": 1})", R"({"sections": [{"map": {"sources": [], "mappings": ""}}]})"})
    EXPECT_FALSE(SourceMap::parse(text)) << text;
}

TEST(Excerpt, IsTheLineOrThePartOfItAroundTheColumn) {
  EXPECT_EQ(excerptOf("one\r\n\t  pass.draw(3); // é\r\nthree", 1, 8), "pass.draw(3); // é");
  EXPECT_EQ(excerptOf("one", 1, 0), "");
  EXPECT_EQ(excerptOf(std::string(500, 'a') + "draw" + std::string(500, 'b'), 0, 500),
            "…" + std::string(60, 'a') + "draw" + std::string(136, 'b') + "…");
}

}  // namespace
}  // namespace framescope::record
