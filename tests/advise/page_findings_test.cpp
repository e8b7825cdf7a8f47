#include <gmock/gmock.h>

#include "advise/ranking.hpp"
#include "support/planted_page.hpp"

namespace framescope::advise {
namespace {

using test::PlantedPage;
using testing::ElementsAre;
using testing::HasSubstr;

class PageFindings : public testing::Test {
 protected:
  static constexpr double kTickMs = 1000.0 / 60;

  /// Each finding that is not minor, as "kind: text".
  std::vector<std::string> advice() {
    const timeline::Page page = planted.page();
    std::vector<std::string> lines;
    findings = findingsOf(page);
    for (const Finding& finding : findings) {
      if (!finding.minor)
        lines.push_back(std::string(finding.kind) + ": " + finding.evidence[0].wordsFor(nullptr).text);
    }
    return lines;
  }

  void survive(double before, double now, std::array<double, 4> quarters) {
    const double made = quarters[0] + quarters[1] + quarters[2] + quarters[3];
    planted.recording.survivors = {
        {planted.site("createBuffer", "staging", {"libAllocate", "myPick"}), before, now, made * 65536, quarters}};
  }

  PlantedPage planted;
  timeline::Row row = PlantedPage::usualRow();
  Findings findings;
};

TEST_F(PageFindings, AHealthyPageHasNone) {
  row.uploads = 40;
  row.uploadBytes = 20'000;
  row.submits = 12;
  planted.frames(100, kTickMs, {{{"myFrame", "libRender"}, 9}}, row, 10).frames(1, 70).frames(100, kTickMs, {}, row);
  planted.recording.census = {3, {{"", 1, 3 * 150, 36}}};
  EXPECT_THAT(advice(), ElementsAre());
  EXPECT_TRUE(findings.empty());
}

TEST_F(PageFindings, HotScriptIsTheUsersFunctionWithTheLibrariesThatItCalls) {
  planted.frames(50, 50, {{{"myFrame", "mySolve", "libDot"}, 30}, {{"myFrame", "mySolve"}, 5}, {{"myFrame"}, 10}});
  EXPECT_THAT(advice(), ElementsAre("hot-script: mySolve (app.ts:7) takes 35.0 ms of each 50.0 ms frame"));
  EXPECT_NEAR(findings[0].givesBackMs.value_or(0), 50 - kTickMs, 1e-6);
}

TEST_F(PageFindings, ManyDrawsOwnTheScriptThatMakesThemButNotTheRest) {
  planted.frames(50, 60, {{{"myFrame", "libRender", "libObject"}, 40}, {{"myFrame", "myMove"}, 18}});
  const timeline::SiteId site = planted.site("drawIndexed", "", {"libObject", "libRender", "myFrame"});
  planted.recording.census = {3, {{"rock", 1, 3 * 1500, 36, site}, {"tree", 2, 3 * 500, 90}, {"sky", 3, 3, 3}}};
  EXPECT_THAT(advice(), ElementsAre("many-draws: 2,001 draws a frame, of which 2,000 repeat 2 pairs of geometry and "
                                    "pipeline: instancing would make them 2 draws",
                                    HasSubstr("hot-script: myMove (app.ts:6) takes 18.0 ms")));
  EXPECT_EQ(findings[0].source.value_or(timeline::Place{}).function, "myFrame");
}

TEST_F(PageFindings, ABlockingCallIsToldThoughThePageStillKeepsUp) {
  row.blockedMs = 8;
  planted.frames(100, kTickMs, {{{"myFrame", "getError"}, 8}}, row);
  planted.site("getError", "", {"myFrame"}, 15'000, 800);
  EXPECT_THAT(
      advice(),
      ElementsAre("blocking-call: getError blocks the script for 8.00 ms of each 16.7 ms frame, in 150 calls a frame"));
  EXPECT_EQ(findings[0].givesBackMs, 0);
}

TEST_F(PageFindings, UploadsSayHowMuchHadNotChanged) {
  row.uploads = 2;
  row.uploadBytes = 32 << 20;
  planted.frames(50, 40, {{{"myFrame", "writeBuffer"}, 36}}, row);
  planted.recording.census = {.rows = 3,
                              .uploads = {{planted.site("writeBuffer", "", {"myFrame"}), 6, 96 << 20, 72 << 20}}};
  EXPECT_THAT(advice(), ElementsAre("uploads: 32.0 MiB is uploaded in 2 calls a frame, and 75% of it had not changed"));
}

TEST_F(PageFindings, ALeakGrowsAllThroughTheWatch) {
  planted.frames(240, kTickMs);
  survive(60, 300, {60, 60, 60, 60});
  EXPECT_THAT(
      advice(),
      ElementsAre("leak: Leak: buffers 'staging' pile up at 1 a frame, which is 64.0 KiB a frame or 3.8 MiB a second"));
  survive(600, 600, {60, 60, 60, 60});
  EXPECT_THAT(advice(), ElementsAre()) << "a ring";
  survive(0, 240, {200, 40, 0, 0});
  EXPECT_THAT(advice(), ElementsAre()) << "a loader";
}

TEST_F(PageFindings, AnErrorComesBeforeAFastLeakAndThatBeforeAnyTime) {
  planted.frames(40, 100, {{{"mySpin"}, 99}});
  survive(60, 300, {60, 60, 60, 60});
  planted.recording.errors = {{"gl", "INVALID_OPERATION: drawElements: no buffer"}};
  EXPECT_THAT(advice(), ElementsAre("page-error: WebGL error: INVALID_OPERATION: drawElements: no buffer",
                                    HasSubstr("leak: "), HasSubstr("hot-script: ")));
}

TEST_F(PageFindings, HitchesTellTheirRhythmAndAreNoHotScript) {
  for (int round = 0; round < 4; ++round) planted.frames(19, kTickMs).frames(1, 400, {{{"mySave"}, 390}});
  EXPECT_THAT(advice(), ElementsAre("hitch: 4 hitches of up to 400 ms, every 20 frames: script ran for 390 ms, most of "
                                    "all in mySave (app.ts:6)"));
}

TEST_F(PageFindings, RankingWeighsDamageAndOnASoftwareGpuLeadsWithWhatCarriesOver) {
  const auto kindsInOrder = [&](bool software) {
    planted.recording.softwareAdapter = software;
    const timeline::Page page = planted.frames(50, 50).page();
    Findings all{{.kind = "spoils", .damage = 0.08, .givesBackMs = 20},
                 {.kind = "keeps", .givesBackMs = 10},
                 {.kind = "calls", .ofPage = true, .givesBackMs = 4}};
    rankForPage(all, page, nullptr);
    return std::vector{all[0].kind, all[1].kind, all[2].kind};
  };
  EXPECT_THAT(kindsInOrder(false), ElementsAre("keeps", "spoils", "calls"));
  EXPECT_THAT(kindsInOrder(true), ElementsAre("calls", "keeps", "spoils"));
}

}  // namespace

}  // namespace framescope::advise
