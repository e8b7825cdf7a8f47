#include "report/comparison.hpp"

#include <gmock/gmock.h>

#include "report/capture_info.hpp"
#include "report/significance.hpp"
#include "support/stream_builder.hpp"
#include "webgpu/model/open_capture.hpp"

namespace framescope::report {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct DrawnMesh {
  const char* label;
  uint32_t instances = 1;
};

/// One pass, event 1, that draws 36 vertices for each instance.
webgpu::OpenCapture captureOfMeshes(const std::vector<DrawnMesh>& meshes, std::vector<capture::Note> notes = {}) {
  test::StreamBuilder builder;
  builder.call(Op::createCommandEncoder);
  builder.call(Op::beginRenderPass, {Dict{{"label", "main"}}});
  for (const auto& [label, instances] : meshes) {
    builder.call(Op::setPipeline, {builder.make(Op::createRenderPipeline, {{"label", label}})});
    builder.call(Op::draw, {36, instances});
  }
  builder.call(Op::end);
  builder.submit();
  return webgpu::OpenCapture(capture::Capture{.metadata = {.notes = std::move(notes)}, .stream = builder.stream});
}

/// As if each instance took 0.01 ms, and the pass 1 ms more for each of its draws.
measure::Comparison comparisonOfMeshes(const webgpu::Model& a, const webgpu::Model& b) {
  const auto sizesOf = [](const webgpu::Model& model) {
    frame::WorkSizes sizes;
    for (const frame::Event& event : model.events()) {
      if (event.isWork()) sizes[event.id] = model.call(event).arg(1).u32();
    }
    return sizes;
  };
  const auto msOf = [&](const webgpu::Model& model, EventId id) {
    return id > 1 ? 0.01 * sizesOf(model).at(id) : static_cast<double>(model.events().size());
  };
  const auto matches = withoutMergedPairs(a, b, matchEvents(a, b), sizesOf(a), sizesOf(b));
  measure::Comparison comparison{.unpaired = unpairedByName(a, b, matches)};
  for (const frame::EventMatch& match : matches) {
    measure::ComparedTime time;
    for (int pair = 0; pair < 12; ++pair) time.pairs.add(msOf(a, match.a), msOf(b, match.b));
    if (match.a && match.b) time.ratio = pairedRatio(time.pairs);
    comparison.events.emplace_back(match, time);
  }
  return comparison;
}

std::string textOfMeshes(const std::vector<DrawnMesh>& before, const std::vector<DrawnMesh>& after) {
  const webgpu::OpenCapture a = captureOfMeshes(before), b = captureOfMeshes(after);
  return comparisonText(a, b, comparisonOfMeshes(a.model(), b.model()));
}

TEST(Comparison, GivesNoRatioToADrawThatReplacedMany) {
  const std::vector<DrawnMesh> many(9, {"rock"}), one{{"rock", 9000}};
  const std::string text = textOfMeshes(many, one);
  EXPECT_THAT(text, ContainsRegex("change\n.* -80.0% .* pass main\n +2\\+ +2 +- +- +9 replaced by 1 +draw rock\n\n"));
  EXPECT_THAT(textOfMeshes(one, many), HasSubstr("1 replaced by 9"));

  const webgpu::OpenCapture a = captureOfMeshes(many), b = captureOfMeshes(one);
  const results::Comparison result = comparisonResult(a, b, comparisonOfMeshes(a.model(), b.model()));
  EXPECT_EQ(result.replaced.at(0).idsA.size(), 9U);
  EXPECT_THAT(result.replaced.at(0).idsB, testing::ElementsAre(2));
  for (const auto& event : result.events)
    EXPECT_EQ(event.comparedTime.ratioRange.has_value(), event.gpuEvent.kind == "pass");
}

TEST(Comparison, KeepsTheRatioOfADrawThatGrewAndSaysSo) {
  const std::string text = textOfMeshes({{"rock", 10}, {"fog"}, {"fog"}}, {{"rock", 30}});
  EXPECT_THAT(text,
              ContainsRegex("\\+200.0% .* draw rock, from 36 vertices x 10 instances to 36 vertices x 30 instances"));
  EXPECT_THAT(text, ContainsRegex("2 removed +draw fog"));
}

TEST(Comparison, SaysWhyAChangeIsNotSignificant) {
  EXPECT_THAT(whyNotSignificant({{0.94, 0.90, 0.98}, 0.03}), ContainsRegex("faster.*needs 99%.* 3.0% of the time"));
  EXPECT_THAT(whyNotSignificant({{1.01, 1.005, 1.015}, 0.0001}), HasSubstr("under 2%"));
  EXPECT_THAT(whyNotSignificant({{1.1, 0.9, 1.3}, 0.4}), HasSubstr("includes no change"));

  const webgpu::OpenCapture capture = captureOfMeshes({{"rock"}});
  const measure::Comparison comparison{.frame = {{{1}, {0.94}}, stats::Ratio{{0.94, 0.90, 0.98}, 0.03}}};
  EXPECT_THAT(comparisonText(capture, capture, comparison),
              testing::AllOf(testing::HasSubstr("No significant change"), testing::HasSubstr("needs 99%")));
}

TEST(Info, BreaksANoteWhereTheBrowserDid) {
  const std::string text = infoText(captureOfMeshes({}, {{"an error\r\n - While \x1b calling\n\n"}}).info());
  EXPECT_THAT(text, testing::EndsWith("note     an error\n          - While \\x1b calling\n"));
  EXPECT_THAT(text, Not(HasSubstr("\\n")));
}

}  // namespace
}  // namespace framescope::report
