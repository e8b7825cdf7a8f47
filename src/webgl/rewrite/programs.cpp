#include "webgl/rewrite/programs.hpp"

#include <set>

#include "webgl/model/access.hpp"

namespace framescope::webgl {

Scene withShaders(const Scene& scene, const std::map<EventId, Sources>& changed) {
  struct Plan {
    const Sources* sources = nullptr;
    bool mixed = false;
    bool feeds = false;
  };
  std::map<ObjectId, Plan> plans;
  walk(scene, [&](const Call& call, const State& state) {
    if (!isDraw(call.op) || !state.findProgram(call.self)) return;
    const Sources* wanted = findIn(changed, call.event);
    Plan& plan = plans[state.settings(call.self).program()];
    plan.mixed = plan.mixed || !wanted || (plan.sources && *plan.sources != *wanted);
    plan.feeds = plan.feeds || (wanted && state.findRunningFeedback(call.self));
    if (wanted) plan.sources = wanted;
  });
  const auto isInPlace = [](const Plan& plan) { return plan.sources && (!plan.mixed || plan.feeds); };
  Scene result = rewritten(scene, [&](Writer& out, const Call& call) {
    const Sources* wanted = findIn(changed, call.event);
    if (!wanted || isInPlace(plans[out.settings().program()])) return out.add(call);
    out.aside([&] {
      out.useSibling(*wanted);
      out.add(call);
    });
  });
  for (const auto& [id, plan] : plans) {
    if (isInPlace(plan)) plan.sources->putInto(result.start.programs.at(id));
  }
  return result;
}

Scene leadingTo(const Scene& scene, EventId draw) {
  Scene result = cutAfter(scene, indexOfEvent(scene, draw) + 1);
  std::vector<std::vector<Access>> accesses;
  walk(result, [&](const Call& call, const State& state) { accesses.push_back(accessesOf(state, call)); });
  std::set<ObjectId> needed;
  for (size_t index = accesses.size(); index-- > 0;) {
    Call& call = result.frame[index];
    const bool matters = std::ranges::any_of(
        accesses[index], [&](const Access& each) { return each.writes && needed.contains(each.resource); });
    if (!matters && call.event != draw) {
      if (isDraw(call.op) || call.op == Op::glReadPixels) call = {Op::glMade, call.self};
      continue;
    }
    for (const Access& access : accesses[index]) {
      if (access.reads) needed.insert(access.resource);
    }
  }
  return result;
}

}  // namespace framescope::webgl
