// What tells one event from another.
#include <fmt/format.h>

#include "webgpu/model/access.hpp"

namespace framescope::webgpu {
namespace {

std::string digestOf(std::string_view text) { return hashOf(asBytes(text)).hex(); }

class TraitReader {
 public:
  explicit TraitReader(const Model& model) : model_(model) {}

  /// Passes and copies.
  std::vector<EventTraits> read() {
    std::vector<EventTraits> outer;
    for (const Event& event : model_.events()) {
      if (event.kind == EventKind::Group) continue;
      EventTraits traits{event.id, std::string(event.isWork() ? nameOf(event.kind) : nameOf(model_.call(event).op)),
                         model_.nameOf(event), "", model_.detailOf(event)};
      traits.labelled = traits.name != nameOf(model_.call(event).op) && !traits.name.ends_with(" pass");
      if (event.kind == EventKind::Pass) traits.labelled |= !model_.labelOf(event).empty();
      if (!event.isWork() || outer.empty()) {
        outer.push_back(std::move(traits));
        continue;
      }
      addWorkTraits(event, traits);
      EventTraits& pass = outer.back();
      if (pass.work.empty() || pass.work.back().shaders != traits.shaders)
        pass.shaders = digestOf(pass.shaders + traits.shaders);
      pass.data = digestOf(pass.data + traits.size + traits.data);
      pass.work.push_back(std::move(traits));
    }
    return outer;
  }

 private:
  void addWorkTraits(const Event& event, EventTraits& traits) {
    for (const Event* group = model_.findEvent(event.parent); group && group->kind == EventKind::Group;
         group = model_.findEvent(group->parent)) {
      traits.name += fmt::format("\n{}", model_.labelOf(*group));
    }
    traits.shaders = shadersOf(model_.pipeline(event));
    for (const Value& argument : model_.call(event).args) {
      if (const double* number = argument.getIf<double>()) traits.data += fmt::format("{} ", *number);
    }
    for (const Op op : {Op::setViewport, Op::setScissorRect}) {
      if (const Call* set = model_.stateCall(event, op))
        traits.data += fmt::format("{},{} ", set->arg(0).number(), set->arg(1).number());
    }
    for (const Binding& binding : model_.bindings(event)) traits.data += fmt::format("{} ", binding.offset);
    for (const Access& access : accessesOf(model_, event)) traits.data += dataOf(access.resource);
  }

  const std::string& shadersOf(ObjectId pipeline) {
    std::string& digest = digests_[pipeline];
    if (!digest.empty() || !model_.findCreation(pipeline)) return digest;
    for (const Stage each : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
      const auto stage = stageOf(model_.descriptor<gpu::Pipeline>(pipeline), each);
      if (!stage) continue;
      digest += fmt::format("{}{}", digestOf(model_.descriptor(stage.module()).code()), stage.entryPoint());
      for (const auto& [key, value] : stage.constants()) digest += fmt::format("{}={} ", key, value.number());
    }
    return digest;
  }

  const std::string& dataOf(ObjectId resource) {
    std::string& digest = digests_[resource];
    if (!digest.empty()) return digest;
    std::string text(model_.label(resource));
    if (const Texture* texture = model_.findTexture(resource)) {
      text += texture->description();
    } else {
      for (const Call* step : model_.contents(resource)) text += step->arg(1).blob().hash().hex();
    }
    return digest = digestOf(text);
  }

  const Model& model_;
  std::unordered_map<ObjectId, std::string> digests_;
};

}  // namespace

std::vector<EventTraits> Model::traits() const { return TraitReader(*this).read(); }

}  // namespace framescope::webgpu
