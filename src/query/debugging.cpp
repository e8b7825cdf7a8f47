#include "query/debugging.hpp"

#include <algorithm>
#include <cmath>

#include "measure/trace.hpp"
#include "query/mesh.hpp"
#include "report/events.hpp"
#include "report/texture_picture.hpp"

namespace framescope::query {
namespace {

results::ShaderStep stepResult(const shader::TraceStep& step) {
  constexpr const char* kKinds[] = {"statement", "call", "branch", "round", "return", "discard"};
  const shader::TraceSite& site = *step.site;
  results::ShaderStep result{kKinds[static_cast<size_t>(site.kind)], site.line, site.function, step.depth};
  for (size_t index = 0; index < site.values.size(); ++index) {
    if (site.kind == shader::TraceSite::Kind::Branch) result.taken = step.values[index][0] != 0;
    if (site.kind != shader::TraceSite::Kind::Branch) result.values[site.values[index].name] = {step.values[index]};
  }
  return result;
}

/// The pixel nearest to `wanted` on which the draw has a fragment.
std::optional<frame::Pixel> nearestCovered(const frame::TextureSlice& counts, frame::Pixel wanted) {
  std::optional<frame::Pixel> nearest;
  double least = INFINITY;
  for (uint32_t y = 0; y < counts.height(); ++y) {
    for (uint32_t x = 0; x < counts.width(); ++x) {
      if (counts.at(x, y)[0] == 0) continue;
      const double distance = std::hypot(static_cast<double>(x) - wanted[0], static_cast<double>(y) - wanted[1]);
      if (distance >= least) continue;
      least = distance;
      nearest = {x, y};
    }
  }
  return nearest;
}

Error absenceOf(frame::Backend& backend, const frame::Model& model, const frame::Event& event,
                const frame::Invocation& invocation) {
  const auto [x, y, z] = invocation.at;
  if (invocation.stage == shader::Stage::Compute)
    return inputError("event {} runs no invocation {},{},{}. Give a global invocation id within the dispatch", event.id,
                      x, y, z);
  if (invocation.stage == shader::Stage::Vertex)
    return inputError("event {} has no vertex {} in instance {}. Both count from 0, as its mesh lists them", event.id,
                      x, y);
  const auto nearest = nearestCovered(backend.countFragments(model, event.id, false).counts, {x, y});
  return inputError("event {} has no fragment at {},{}, counted from the top left. {}", event.id, x, y,
                    nearest ? fmt::format("The nearest pixel that it covers is {}", fmt::join(*nearest, ","))
                            : "It covers no pixel at all, and its mesh says why");
}

}  // namespace

results::ShaderTrace traceOf(frame::Backend& backend, const frame::Model& model, const frame::Event& event,
                             const frame::Invocation& invocation, uint32_t firstStep) {
  if (!event.isWork()) checkIsDraw(event);
  const auto debugger = backend.debugger(model, event);
  const measure::Trace trace(*debugger, model, event, invocation, {firstStep, kStepsInPage});
  if (trace.run.invocations == 0) throw absenceOf(backend, model, event, invocation);
  results::ShaderTrace result{.event = report::eventResult(model, event),
                              .stage = std::string(stageName(invocation.stage)),
                              .source = trace.code.source,
                              .first = firstStep,
                              .total = trace.total(),
                              .firstNotFinite = trace.firstNotFinite(),
                              .firstNan = trace.firstNan(),
                              .discarded = trace.discarded()};
  for (const shader::TraceStep& step : trace.steps) result.steps.push_back(stepResult(step));
  if (!trace.run.result.empty() && !trace.discarded())
    result.faithful =
        debugger->trace(invocation, shader::tracingOf(*trace.program, {}, false)).result == trace.run.result;
  if (result.faithful == false)
    result.notes.emplace_back(
        "The traced shader's result differs from the real one. The compiler may round it differently, or invocations "
        "may race, so these values need not be exactly the real ones.");
  if (invocation.stage != shader::Stage::Fragment) return result;
  if (trace.run.invocations > 1)
    result.notes.push_back(
        fmt::format("{} fragments fall on this pixel. This is the one that the depth test prefers or, with no such "
                    "test, the last that ran.",
                    trace.run.invocations));
  if (const auto gate = debugger->closedGate(frame::Pixel{invocation.at[0], invocation.at[1]});
      gate > frame::Gate::Discard)
    result.notes.push_back(fmt::format("This fragment is then rejected by the {} test.",
                                       gate == frame::Gate::Depth ? "depth" : "stencil"));
  return result;
}

ExpressionPicture::ExpressionPicture(frame::Backend& backend, const frame::Model& model, const frame::Event& draw,
                                     uint32_t line, const std::string& expression) {
  checkIsDraw(draw);
  if (model.stagesOf(draw).size() < 2) throw inputError("event {} has no fragment shader", draw.id);
  const frame::TextureSlice slice = backend.debugger(model, draw)->show(line, expression);
  const report::TexelSummary extremes = report::summariseTexels(slice);
  const double least = std::min({0.0, extremes.least[0], extremes.least[1], extremes.least[2]});
  const double most = std::max({0.0, extremes.most[0], extremes.most[1], extremes.most[2]});
  summary = {.notFinite = extremes.notFinite, .black = least, .white = most > least ? most : least + 1};
  picture = report::texturePicture(slice, {"rgb", summary.black, summary.white});
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const bool isDrawn = slice.at(x, y)[3] > 0;
      summary.pixels += isDrawn ? 1 : 0;
      if (!isDrawn) std::fill_n(&picture.rgba[4 * (size_t{y} * slice.width() + x)], 4, 0);
    }
  }
}

}  // namespace framescope::query
