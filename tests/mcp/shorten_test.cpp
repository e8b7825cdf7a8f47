#include "mcp/shorten.hpp"

#include <random>

#include <gtest/gtest.h>

namespace framescope::mcp {
namespace {

TEST(Shorten, TheCostliestComeFirstAndLinesGetTheirText) {
  Json result = Json::parse(R"({"events": [{"id": 1}, {"id": 2, "ms": {"median": 1}}, {"id": 3, "ms": {"median": 5}}],
    "plain": [{"id": 2}, {"id": 1}], "source": "a;\n  b;", "lines": [{"line": 1, "percent": 1}, {"line": 2, "percent": 99}]})");
  putCostliestFirst(result);
  EXPECT_EQ(result["events"][0]["id"], 3);
  EXPECT_EQ(result["events"][2]["id"], 1);
  EXPECT_EQ(result["plain"][0]["id"], 2);
  EXPECT_EQ(result["lines"][0]["text"], "b;");
}

TEST(Shorten, SmallMembersStayWholeBesideALargeOne) {
  const Json result{{"events", std::vector(5000, 12345)}, {"ratio", 0.25}, {"findings", {"one", "two"}}};
  const Shortened shortened = shorten(result, 2000);
  EXPECT_EQ(shortened.value["ratio"], 0.25);
  EXPECT_EQ(shortened.value["findings"], result["findings"]);
  const size_t shown = shortened.value["events"].size();
  EXPECT_GT(shown, 150U);
  EXPECT_EQ(shortened.cuts, (Json{{"/events", "0 to " + std::to_string(shown) + " of 5000"}}));
}

TEST(Shorten, PagesOfATextJoinToTheWholeOfIt) {
  std::string text, joined;
  for (int count = 0; count < 3000; ++count) text += "é\"😀\n";
  while (joined.size() < text.size()) {
    const std::string page = shorten(text, 4000, "/source", joined.size()).value;
    ASSERT_FALSE(page.empty());
    ASSERT_NO_THROW(Json(page).dump()) << "a character was split";
    joined += page;
  }
  EXPECT_EQ(joined, text);
}

Json anyResult(std::mt19937& random, int depth) {
  const size_t kind = random() % 4, count = random() % (random() % 6 == 0 ? 70 : 6);
  if (depth == 0 || kind == 0) return std::string(count * (random() % 60), '"');
  Json value = kind == 1 ? Json::array() : Json::object();
  for (size_t index = 0; index < count; ++index)
    (kind == 1 ? value.emplace_back() : value["k/" + std::to_string(index)]) = anyResult(random, depth - 1);
  return value;
}

TEST(Shorten, AnyResultFitsAndEveryCutNamesAPartOfIt) {
  std::mt19937 random(1);
  for (int round = 0; round < 12; ++round) {
    const Json result = anyResult(random, 3);
    const Shortened shortened = shorten(result, 8000);
    EXPECT_LE(toText(toText(shortened.value)).size(), 8000U);
    EXPECT_EQ(shortened.cuts.empty(), shortened.value == result);
    for (const auto& cut : shortened.cuts.items()) EXPECT_TRUE(result.contains(Json::json_pointer(cut.key())));
  }
}

}  // namespace
}  // namespace framescope::mcp
