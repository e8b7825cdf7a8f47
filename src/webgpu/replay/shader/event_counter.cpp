#include "webgpu/replay/shader/event_counter.hpp"

#include <algorithm>
#include <cstring>

#include "webgpu/replay/read_back.hpp"
#include "webgpu/rewrite/cut.hpp"

namespace framescope::webgpu {
namespace {

/// How many times slower than the shader its counting form may be.
constexpr double kSlowdownOfCounting = 10;

CountingSupport countingSupport(const browser::AdapterInfo& adapter, CountingFeatures features) {
  const auto limit = [&](const char* name, uint64_t least) {
    return adapter.limits.contains(name) ? adapter.limits.at(name) : least;
  };
  const uint64_t targets =
      std::min(limit("maxColorAttachments", 4), limit("maxColorAttachmentBytesPerSample", 32) / 16);
  return {features.subgroups && adapter.hasFeature("subgroups"),
          features.floatBlending && adapter.hasFeature("float32-blendable"), static_cast<uint32_t>(targets)};
}

}  // namespace

wgsl::BoundSampling boundSampling(const Model& model, const Event& event) {
  wgsl::BoundSampling bound;
  for (const Binding& binding : model.bindings(event)) {
    const Call& creation = model.creation(binding.object);
    wgsl::Sampling& sampling = bound[{binding.group, binding.binding}];
    if (creation.op == Op::createSampler) {
      const gpu::Sampler sampler(creation);
      sampling = {.nearest = sampler.magFilter() != "linear" && sampler.minFilter() != "linear",
                  .blendsMips = sampler.mipmapFilter() == "linear"};
    } else if (creation.op == Op::createView) {
      const View view = model.view(binding.object);
      sampling = {.blendsMips = view.mipLevels > 1, .srgb = view.format->srgb};
    }
  }
  return bound;
}

ParsedStage::ParsedStage(const StageCode& code) : module(code.source) {
  if (!module.valid())
    throw inputError("framescope cannot read this shader:\n{}", module.errorText(stageName(code.stage)));
  entry = module.findEntryPoint(code.stage, code.entryPoint);
  if (!entry) throw inputError("the shader has no {} entry point '{}'", stageName(code.stage), code.entryPoint);
}

EventCounter::EventCounter(Session& session, const Model& model, const Event& event,
                           const shader::OperationMix& weights, wgsl::BoundSampling sampling)
    : session_(session),
      model_(model),
      event_(event),
      weights_(weights),
      sampling_(std::move(sampling)),
      free_(freeBindings(model, event, 4)) {}

std::vector<uint32_t> drawArguments(Session& session, const Model& model, const Event& event) {
  const Call& draw = model.call(event);
  std::vector<uint32_t> arguments(draw.op == Op::draw || draw.op == Op::drawIndirect ? 4 : 5);
  if (draw.op == Op::draw || draw.op == Op::drawIndexed) {
    for (size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = static_cast<int64_t>(draw.arg(i).number(i == 1 ? 1 : 0));
  } else if (draw.op == Op::drawIndirect || draw.op == Op::drawIndexedIndirect) {
    const Bytes read =
        readBuffer(session, cutBefore(model, event.id), draw.arg(0).object(), draw.arg(1).u64(), arguments.size() * 4);
    std::memcpy(arguments.data(), read.data(), std::min(read.size(), arguments.size() * 4));
  } else {
    throw inputError("the vertices of a multi-draw cannot be followed");
  }
  return arguments;
}

CountingRequest EventCounter::requestFor(const ParsedStage& parsed, CountingFeatures features) {
  CountingRequest request{model_,
                          event_,
                          parsed.module,
                          *parsed.entry,
                          countingSupport(session_.adapter(), features),
                          std::span(free_).first(2)};
  if (parsed.entry->stage == Stage::Vertex) request.drawArguments = drawArguments(session_, model_, event_);
  return request;
}

CountedStage EventCounter::count(Rerun rerun, const Shaders& shaders, const ParsedStage& parsed,
                                 CountingFeatures features) {
  CountingStream counting = countShader(std::move(rerun), shaders, requestFor(parsed, features));
  Replay replay = session_.prepare(std::move(counting.stream), kSlowdownOfCounting * counting.runs);
  const Counts counts = decodeCounts(counting, replay.run().at(0));
  return {{parsed.module, *parsed.entry, counting.shader, counts.slots, weights_, sampling_},
          counting.coverage,
          counting.obstacle,
          counts.rounded};
}

CallStream EventCounter::streamWithAtomics(const Shaders& shaders, const ParsedStage& parsed, bool subgroups) {
  return countShader(rerun(), shaders, requestFor(parsed, {subgroups, false})).stream;
}

}  // namespace framescope::webgpu
