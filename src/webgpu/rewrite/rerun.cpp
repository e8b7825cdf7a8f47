#include "webgpu/rewrite/rerun.hpp"

#include <set>

#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/cut.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

uint32_t visibilityOf(Stage stage) { return 1U << static_cast<int>(stage); }

bool isUsed(const Shaders& shaders, uint32_t group, uint32_t binding) {
  return !shaders.used || shaders.used->contains({group, binding});
}

CallStream untaggedBefore(const Model& model, const Event& event) {
  CallStream stream = cutBefore(model, event.id);
  for (Call& call : stream.frame) call.event = 0;
  return stream;
}

}  // namespace

Rerun::Rerun(const Model& model, const Event& event)
    : model_(model), event_(event), stream_(untaggedBefore(model, event)), ids_(stream_) {}

ObjectId Rerun::makeBuffer(uint64_t size, std::string_view bindingType) {
  const uint32_t usage = bindingType == "uniform" ? buffer_usage::kUniform : buffer_usage::kStorage;
  return make(Op::createBuffer, {{"size", size}, {"usage", usage}});
}

ObjectId Rerun::makeUniform(uint32_t firstWord) {
  const ObjectId buffer = makeBuffer(16, "uniform");
  const std::vector<uint32_t> words{firstWord};
  const ByteView bytes = bytesOf(words);
  stream_.frame.push_back({Op::writeBuffer, ObjectId::None, {buffer, 0, Blob(Bytes(bytes.begin(), bytes.end()))}});
  return buffer;
}

/// Dynamic offsets are dropped, since the bind groups made here have them built in.
ObjectId Rerun::extendedLayout(const Shaders& shaders, ObjectId original, bool asCompute) {
  Value layout = model_.descriptor(original);
  Array& groups = layout.at("bindGroupLayouts").editElements();
  if (groups.empty()) groups.emplace_back();
  for (uint32_t group = 0; group < groups.size(); ++group) {
    Array entries;
    const Value none;
    for (Value entry :
         (groups[group].isNull() ? none : model_.descriptor(groups[group].object()))["entries"].elements()) {
      if (!isUsed(shaders, group, entry["binding"].u32())) continue;
      if (entry.has("buffer")) entry.at("buffer").at("hasDynamicOffset") = false;
      if (asCompute) entry.at("visibility") = shader_stage::kCompute;
      entries.push_back(std::move(entry));
    }
    for (const ExtraBinding& extra : group == 0 ? shaders.extras : std::vector<ExtraBinding>{}) {
      entries.emplace_back(Dict{{"binding", extra.binding},
                                {"visibility", visibilityOf(shaders.extraStage)},
                                {"buffer", Dict{{"type", extra.type}}}});
    }
    groups[group] = entries.empty() ? Value() : Value(make(Op::createBindGroupLayout, {{"entries", entries}}));
  }
  const ObjectId made = make(Op::createPipelineLayout, layout.members());
  groupLayouts_[made] = groups;
  return made;
}

ObjectId Rerun::groupLayout(ObjectId pipeline, uint32_t group) {
  const auto known = groupLayouts_.find(pipeline);
  if (known != groupLayouts_.end()) return known->second.at(group).object();
  return ids_.make(stream_.setup, Op::getBindGroupLayout, pipeline, {group});
}

Rerun::Program Rerun::program(const Shaders& shaders, Value descriptor) {
  const bool isCompute = descriptor.has("compute");
  for (const StageCode& code : shaders.stages) {
    Value& state = descriptor.at(stageName(code.stage));
    state.at("module") = make(Op::createShaderModule, {{"label", code.label}, {"code", code.source}});
    state.at("entryPoint") = code.entryPoint.empty() ? Value() : Value(code.entryPoint);
  }
  const ObjectId* original = pipeline()["layout"].getIf<ObjectId>();
  const ObjectId layout = original ? extendedLayout(shaders, *original, isCompute) : ObjectId::None;
  descriptor.at("layout") = original ? Value(layout) : Value("auto");
  const ObjectId made = make(isCompute ? Op::createComputePipeline : Op::createRenderPipeline, descriptor.members());
  if (original) groupLayouts_[made] = groupLayouts_[layout];
  return rebound({made}, shaders);
}

Rerun::Program Rerun::rebound(const Program& program, const Shaders& shaders) {
  std::map<uint32_t, Array> entries;
  for (const Binding& bound : model_.bindings(event_)) {
    if (!isUsed(shaders, bound.group, bound.binding)) continue;
    const Value resource = model_.findBuffer(bound.object)
                               ? Value(Dict{{"buffer", bound.object}, {"offset", bound.offset}, {"size", bound.size}})
                               : Value(bound.object);
    entries[bound.group].emplace_back(Dict{{"binding", bound.binding}, {"resource", resource}});
  }
  for (const ExtraBinding& extra : shaders.extras) {
    entries[0].emplace_back(Dict{{"binding", extra.binding}, {"resource", Dict{{"buffer", extra.buffer}}}});
  }
  Program result{program.pipeline};
  for (const auto& [group, list] : entries) {
    result.groups[group] =
        make(Op::createBindGroup, {{"layout", groupLayout(program.pipeline, group)}, {"entries", list}});
  }
  return result;
}

Rerun::Program Rerun::helper(std::string source, const Array& resources) {
  const ObjectId module = make(Op::createShaderModule, {{"code", std::move(source)}});
  return rebound({make(Op::createComputePipeline, {{"layout", "auto"}, {"compute", Dict{{"module", module}}}})},
                 resources);
}

Rerun::Program Rerun::rebound(const Program& helper, const Array& resources) {
  Array entries;
  for (const Value& resource : resources)
    entries.emplace_back(Dict{{"binding", entries.size()}, {"resource", resource}});
  return {helper.pipeline,
          {{0, make(Op::createBindGroup, {{"layout", groupLayout(helper.pipeline, 0)}, {"entries", entries}})}}};
}

void Rerun::saveOrRestore(ObjectId encoder) {
  if (saved_) {
    for (const auto& [resource, twin] : *saved_) encodeCopy(stream_.frame, encoder, model_, resource, twin, resource);
    return;
  }
  std::set<ObjectId> changed;
  for (const Binding& binding : model_.bindings(event_)) {
    if (binding.mayWrite) changed.insert(binding.resource);
  }
  const Value& depth = model_.call(model_.event(event_.pass)).arg(0)["depthStencilAttachment"];
  if (!depth.isNull()) changed.insert(model_.resourceBehind(depth["view"].object()));
  saved_.emplace();
  for (const ObjectId resource : changed) {
    const ObjectId twin = (*saved_)[resource] = makeTwin(stream_.setup, ids_, model_, resource);
    encodeCopy(stream_.frame, encoder, model_, resource, resource, twin);
  }
}

Value Rerun::passDescriptor(const RunOptions& options) const {
  if (event_.kind == EventKind::Dispatch) return Dict{};
  const Value& original = model_.call(model_.event(event_.pass)).arg(0);
  Value pass = Dict{{"colorAttachments", original["colorAttachments"]},
                    {"depthStencilAttachment", original["depthStencilAttachment"]}};
  for (Value& color : pass.at("colorAttachments").editElements()) {
    if (color.isNull()) continue;
    color.at("loadOp") = "load";
    if (!options.resolves) color.erase("resolveTarget");
  }
  for (const char* operation : {"depthLoadOp", "stencilLoadOp"}) {
    if (original["depthStencilAttachment"].has(operation)) pass.at("depthStencilAttachment").at(operation) = "load";
  }
  if (options.colorAttachments) pass.at("colorAttachments") = *options.colorAttachments;
  storeAttachments(pass);
  return pass;
}

void Rerun::setProgram(ObjectId pass, const Program& program) {
  stream_.frame.push_back({Op::setPipeline, pass, {program.pipeline}});
  for (const auto& [index, group] : program.groups) stream_.frame.push_back({Op::setBindGroup, pass, {index, group}});
}

void Rerun::run(const Program& program, const RunOptions& options) {
  ++runs_;
  Calls& calls = stream_.frame;
  const ObjectId encoder = ids_.make(calls, Op::createCommandEncoder);
  saveOrRestore(encoder);
  const ObjectId pass = ids_.make(calls, model_.call(model_.event(event_.pass)).op, encoder, {passDescriptor(options)});
  for (const uint32_t index : event_.state) {
    const Call& set = model_.stream().frame[index];
    if (set.op != Op::setPipeline && set.op != Op::setBindGroup) calls.emplace_back(set).self = pass;
  }
  setProgram(pass, program);
  if (options.scissored) calls.push_back({Op::setScissorRect, pass, {0, 0, 1, 1}});
  calls.push_back({model_.call(event_).op, pass, model_.call(event_).args, ObjectId::None, options.tag});
  calls.push_back({Op::end, pass});
  finishAndSubmit(calls, ids_, encoder);
}

void Rerun::dispatch(const Program& program, uint32_t x, uint32_t y) {
  Calls& calls = stream_.frame;
  const ObjectId encoder = ids_.make(calls, Op::createCommandEncoder);
  const ObjectId pass = ids_.make(calls, Op::beginComputePass, encoder, {Dict{}});
  for (const uint32_t index : event_.state) {
    const Call& set = model_.stream().frame[index];
    if (set.op == Op::setImmediates) calls.emplace_back(set).self = pass;
  }
  setProgram(pass, program);
  calls.push_back({Op::dispatchWorkgroups, pass, {x, y}});
  calls.push_back({Op::end, pass});
  finishAndSubmit(calls, ids_, encoder);
}

void Rerun::copy(ObjectId from, uint64_t fromOffset, ObjectId to, uint64_t toOffset, uint64_t size) {
  const ObjectId encoder = ids_.make(stream_.frame, Op::createCommandEncoder);
  stream_.frame.push_back({Op::copyBufferToBuffer, encoder, {from, fromOffset, to, toOffset, size}});
  finishAndSubmit(stream_.frame, ids_, encoder);
}

}  // namespace framescope::webgpu
