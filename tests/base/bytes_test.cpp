#include "base/bytes.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"

namespace framescope {

TEST(Base64, MatchesTheVectorsOfRfc4648) {
  for (const auto& [plain, coded] : {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}}) {
    EXPECT_EQ(toBase64(asBytes(plain)), coded);
    EXPECT_EQ(asText(fromBase64(coded)), plain);
  }
}

TEST(Base64, NeedsNoPadding) { EXPECT_EQ(asText(fromBase64("Zm9vYmE")), "fooba"); }

TEST(Base64, RefusesOtherCharacters) { EXPECT_THROW(fromBase64("Zm9v!mFy"), Error); }

TEST(Hash, MatchesXxh128OfNothing) { EXPECT_EQ(hashOf({}).hex(), "99aa06d3014798d86001c324468d497f"); }

}  // namespace framescope
