#include <algorithm>
#include <cstring>

#include "shader/wgsl/debug_forms.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/replay/backend.hpp"
#include "webgpu/replay/read_back.hpp"
#include "webgpu/replay/shader/event_counter.hpp"
#include "webgpu/rewrite/fragment_stage.hpp"
#include "webgpu/rewrite/vertices_in_compute.hpp"

namespace framescope::webgpu {
namespace {

using shader::Record;

constexpr double kWorkOfTracing = 100;

std::vector<Record> recordsIn(const Bytes& read) {
  std::vector<Record> records(read.size() / sizeof(Record));
  std::memcpy(records.data(), read.data(), records.size() * sizeof(Record));
  return records;
}

/// With every gate after `last` open.
gpu::Pipeline::Copy withGatesUpTo(gpu::Pipeline::Copy pipeline, Gate last) {
  if (last < Gate::Culling) pipeline.editPrimitive().setCullMode("none");
  if (last < Gate::Discard) pipeline.editMultisample().setAlphaToCoverageEnabled(false);
  const auto tests = pipeline.depthStencil();
  const bool front = tests.stencilFront().compare() != "always", back = tests.stencilBack().compare() != "always";
  if (last < Gate::Depth && tests.hasDepthCompare()) pipeline.editDepthStencil().setDepthCompare("always");
  if (last < Gate::Stencil && front) pipeline.editDepthStencil().editStencilFront().setCompare("always");
  if (last < Gate::Stencil && back) pipeline.editDepthStencil().editStencilBack().setCompare("always");
  return pipeline;
}

class WebGpuDebugger final : public EventDebugger {
 public:
  WebGpuDebugger(Session& session, const Model& model, const Event& event)
      : session_(session),
        model_(model),
        event_(event),
        own_(shadersOf(model, event)),
        free_(freeBindings(model, event, 2)),
        attachments_(attachmentsOf(model, model.event(event.pass))) {}

  RasterFacts rasterFacts() const override {
    const gpu::Pipeline pipeline = model_.pipelineOf(event_);
    const auto tests = pipeline.depthStencil();
    const Call* reference = model_.stateCall(event_, Op::setStencilReference);
    const std::array<uint32_t, 4> box = scissor();
    RasterFacts facts{{fmt::format("The draw is {}", model_.detailOf(event_)),
                       fmt::format("`cullMode` is '{}' and `frontFace` is '{}'", pipeline.primitive().cullMode().text(),
                                   pipeline.primitive().frontFace().text()),
                       fmt::format("`setScissorRect` was given {}", fmt::join(box, ", ")),
                       pipeline.multisample().alphaToCoverageEnabled() ? "`alphaToCoverageEnabled` is on" : "",
                       fmt::format("The stencil's `compare` is '{}' in front and '{}' behind, and its reference is {}",
                                   tests.stencilFront().compare().text(), tests.stencilBack().compare().text(),
                                   reference ? reference->arg(0).u32() : 0),
                       fmt::format("`depthCompare` is '{}'", tests.depthCompare("always").text())}};
    facts.writesDepthOrStencil = writesDepthOrStencil(pipeline);
    size_t targets = 0, written = 0;
    for (const auto target : pipeline.fragment().targets()) {
      targets += target ? 1 : 0;
      written += target && target.writeMask() != 0 ? 1 : 0;
    }
    if (written == 0 && (targets > 0 || !facts.writesDepthOrStencil))
      facts.masking = targets > 0 ? "Every target's `writeMask` is 0" : "The pipeline has no colour target";
    // It parses the shaders, and only the reason for a masked draw needs it.
    facts.writesMemory =
        !facts.masking.empty() && std::ranges::any_of(ShaderUses(model_).of(event_), [](const BindingUse& each) {
          return each.usage.writes && each.usage.changes;
        });
    const Call* viewport = model_.stateCall(event_, Op::setViewport);
    if (viewport && viewport->arg(2).number() * viewport->arg(3).number() == 0)
      facts.lostViewport = "`setViewport` was given no width or no height";
    return facts;
  }

  std::optional<Gate> closedGate(std::optional<Pixel> pixel) override {
    using enum Gate;
    if (pixel && ((*pixel)[0] >= targetSize().width || (*pixel)[1] >= targetSize().height)) return Geometry;
    if (!firstClosedOf({Depth}, pixel)) return std::nullopt;
    return firstClosedOf({Geometry, Culling, Scissor, Discard, Stencil}, pixel).value_or(Depth);
  }

  Mesh mesh() override {
    using enum Mesh::Topology;
    const ParsedStage parsed(own_[Stage::Vertex]);
    const VerticesInCompute vertices(model_, event_, drawArguments(session_, model_, event_));
    const auto topology = model_.pipelineOf(event_).primitive().topology();
    Mesh mesh{topology == "point-list"       ? Points
              : topology == "line-list"      ? Lines
              : topology == "line-strip"     ? LineStrip
              : topology == "triangle-strip" ? TriangleStrip
                                             : Triangles,
              vertices.fetch().count, vertices.fetch().instanceCount};
    for (const wgsl::IoVariable* column : meshColumns(*parsed.entry))
      mesh.columns.push_back(
          {std::string(column->name.empty() ? "position" : column->name), column->type->width(), !column->parameter});
    const auto listed = static_cast<uint32_t>(std::min<uint64_t>(vertices.vertices(), Mesh::kMostVertices));
    if (listed == 0) return mesh;
    Rerun rerun(model_, event_);
    const size_t stride = mesh.columns.size() + 1, bytes = (1 + listed * stride) * sizeof(Record);
    const Shaders shaders =
        withForm(rerun, Stage::Vertex, meshForm(subjectOf(parsed, vertices.fetch()), listed), bytes);
    vertices.dispatch(rerun, shaders, *parsed.entry, free_[1], listed);
    rerun.read(shaders.extras[0].buffer, bufferRegion(0, bytes));
    const std::vector<Record> records = recordsIn(session_.prepare(rerun.take(), kWorkOfTracing).run().at(0));
    for (size_t first = 1; first < records.size(); first += stride) {
      mesh.indices.push_back(records[first][1] == 0 ? Mesh::kNoVertex : static_cast<int64_t>(records[first][0]));
      std::copy_n(&records[first + 1], stride - 1, std::back_inserter(mesh.values));
    }
    return mesh;
  }

  TraceRun trace(const Invocation& invocation, const shader::Instrumentation& tracing) override {
    const ParsedStage parsed(own_[invocation.stage]);
    Rerun rerun(model_, event_);
    constexpr size_t kBytes = (1 + size_t{wgsl::kTraceSlots} * wgsl::kRecordsInSlot) * sizeof(Record);
    const bool isVertex = invocation.stage == Stage::Vertex, isReal = tracing.sites.empty() && !isVertex;
    Shaders shaders = own_;
    if (isVertex) {
      const VerticesInCompute vertices(model_, event_, drawArguments(session_, model_, event_));
      const uint64_t number = uint64_t{invocation.at[1]} * vertices.fetch().count + invocation.at[0];
      if (invocation.at[0] >= vertices.fetch().count || number >= std::min<uint64_t>(vertices.vertices(), INT32_MAX))
        return {};
      shaders =
          withForm(rerun, Stage::Vertex,
                   tracingForm(subjectOf(parsed, vertices.fetch()), tracing, {static_cast<uint32_t>(number)}), kBytes);
      vertices.dispatch(rerun, shaders, *parsed.entry, free_[1], number + 1);
    } else {
      const Pixel pixel{invocation.at[0], invocation.at[1]};
      const bool isFragment = invocation.stage == Stage::Fragment;
      if (isFragment && !isInScissor(pixel)) return {};
      if (!isReal)
        shaders = withForm(rerun, invocation.stage, tracingForm(subjectOf(parsed), tracing, invocation.at), kBytes);
      rerun.run(rerun.program(shaders), {.scissor = isFragment ? std::optional(boxOf(pixel)) : std::nullopt});
      readResult(rerun, pixel);
    }
    if (!isReal) rerun.read(shaders.extras[0].buffer, bufferRegion(0, kBytes));
    const std::vector<Bytes> reads = session_.prepare(rerun.take(), kWorkOfTracing).run();
    TraceRun run = isReal ? TraceRun{} : runIn(reads.back());
    for (size_t index = 0; index + (isReal ? 0 : 1) < reads.size(); ++index)
      run.result.insert(run.result.end(), reads[index].begin(), reads[index].end());
    return run;
  }

  TextureSlice show(uint32_t line, const std::string& expression) override {
    const wgsl::DebugForm form = showingForm(subjectOf(ParsedStage(own_[Stage::Fragment])), line, expression);
    Shaders shaders = own_;
    shaders[Stage::Fragment].source = form.source;
    shaders[Stage::Fragment].entryPoint = form.entryPoint;
    Rerun rerun(model_, event_);
    gpu::Pipeline::Copy pipeline = rerun.pipeline();
    const uint32_t samples = pipeline.multisample().count();
    const auto format = samples > 1 ? gpu::TextureFormat("rgba16float") : "rgba32float";
    pipeline.editFragment().setTargets({{format}});
    const ObjectId target = rerun.make(gpu::Texture::New{
        .size = targetSize(), .sampleCount = samples, .format = format, .usage = texture_usage::kRenderAttachment});
    const std::vector<gpu::RenderPassColorAttachment::New> attachments{
        {.view = rerun.makeView(target), .loadOp = "clear", .storeOp = "store"}};
    rerun.run(rerun.program(shaders, pipeline), {.colorAttachments = attachments});
    CallStream stream = rerun.take();
    const Texture texture = Model(stream).texture(target);
    return {texture, texture, 0, "all", readTexture(session_, std::move(stream), texture)};
  }

 private:
  static std::array<uint32_t, 4> boxOf(Pixel pixel) { return {pixel[0], pixel[1], 1, 1}; }

  Extent targetSize() const {
    const View& view = attachments_.at(0).view;
    const Extent size = model_.texture(view.texture).mipSize(view.baseMipLevel);
    return {size.width, size.height};
  }

  std::array<uint32_t, 4> scissor() const {
    const Call* set = model_.stateCall(event_, Op::setScissorRect);
    if (!set) return {0, 0, targetSize().width, targetSize().height};
    return {set->arg(0).u32(), set->arg(1).u32(), set->arg(2).u32(), set->arg(3).u32()};
  }

  bool isInScissor(Pixel pixel) const {
    const std::array<uint32_t, 4> box = scissor();
    return pixel[0] - box[0] < box[2] && pixel[1] - box[1] < box[3];
  }

  wgsl::DebugSubject subjectOf(const ParsedStage& parsed, const wgsl::VertexFetch& fetch = {}) const {
    return {parsed.module, *parsed.entry, free_[0], free_[1], fetch};
  }

  Shaders withForm(Rerun& rerun, Stage stage, const wgsl::DebugForm& form, size_t bytes) const {
    Shaders shaders = own_;
    shaders[stage].source = form.source;
    shaders[stage].entryPoint = form.entryPoint;
    shaders.extraStage = stage;
    shaders.extras.push_back({free_[0], "storage", rerun.makeBuffer(bytes, "storage")});
    return shaders;
  }

  std::optional<Gate> firstClosedOf(const std::vector<Gate>& gates, std::optional<Pixel> pixel) {
    Rerun rerun(model_, event_);
    Shaders keeping = own_;
    for (StageCode& code : keeping.stages) {
      const wgsl::Module module(code.stage == Stage::Fragment ? code.source : "");
      if (const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint))
        code.source = withoutDiscards(module, *entry);
    }
    for (const Gate gate : gates) {
      std::array<uint32_t, 4> box =
          gate < Gate::Scissor ? std::array{0U, 0U, targetSize().width, targetSize().height} : scissor();
      if (pixel) box = gate < Gate::Scissor || isInScissor(*pixel) ? boxOf(*pixel) : std::array<uint32_t, 4>{};
      const ObjectId query = rerun.make(gpu::QuerySet::New{.type = "occlusion", .count = 1});
      rerun.run(rerun.program(gate < Gate::Discard ? keeping : own_, withGatesUpTo(rerun.pipeline(), gate)),
                {.scissor = box, .occlusionQuery = query});
      rerun.read(query, bufferRegion(0, 8));
    }
    const std::vector<Bytes> passed = session_.prepare(rerun.take(), static_cast<double>(2 * kGates)).run();
    const auto closed = std::ranges::find(passed, Bytes(8));
    return closed == passed.end() ? std::nullopt : std::optional(gates.at(closed - passed.begin()));
  }

  void readResult(Rerun& rerun, Pixel pixel) const {
    constexpr uint64_t kMostBytes = 16 << 20;
    for (const Attachment& attachment : attachments_) {
      const View& view = attachment.view;
      if (attachment.slot)
        rerun.read(view.texture,
                   TextureRegion{view.baseMipLevel, "all", {pixel[0], pixel[1], view.baseLayer}, {1}}.toValue());
    }
    for (const Binding& binding : model_.bindings(event_)) {
      if (attachments_.empty() && binding.mayWrite && model_.findBuffer(binding.resource))
        rerun.read(binding.resource, bufferRegion(binding.offset, std::min(binding.size / 4 * 4, kMostBytes)));
    }
  }

  /// Of the fragment that the depth test leaves.
  TraceRun runIn(const Bytes& read) const {
    const std::vector<Record> records = recordsIn(read);
    TraceRun run;
    std::memcpy(&run.invocations, read.data(), sizeof run.invocations);
    const std::string_view compare = model_.pipelineOf(event_).depthStencil().depthCompare("always").text();
    const float nearer = compare.starts_with("less") ? -1.0F : compare.starts_with("greater") ? 1.0F : 0.0F;
    const auto rank = [&](const Record* slot) { return std::pair(-slot[1][0], nearer * slot[2][2]); };
    const Record* best = &records[1];
    for (size_t slot = 1; slot < std::min(run.invocations, wgsl::kTraceSlots); ++slot) {
      const Record* other = &records[1 + slot * wgsl::kRecordsInSlot];
      if (rank(other) >= rank(best)) best = other;
    }
    run.summary = {best[0], best[1]};
    const auto count = std::min(static_cast<uint32_t>(best[0][0]), wgsl::kRecordsInSlot - wgsl::kRecordsBeforeSteps);
    run.records.assign(best + wgsl::kRecordsBeforeSteps, best + wgsl::kRecordsBeforeSteps + count);
    const ByteView position(reinterpret_cast<const uint8_t*>(&best[3]), sizeof(Record));
    if (best[3] != Record{}) run.result.assign(position.begin(), position.end());
    return run;
  }

  Session& session_;
  const Model& model_;
  const Event& event_;
  const Shaders own_;
  std::vector<uint32_t> free_;
  std::vector<Attachment> attachments_;
};

}  // namespace

std::unique_ptr<EventDebugger> Backend::debugger(const frame::Model& any, const Event& event) {
  return std::make_unique<WebGpuDebugger>(session_, Model::of(any), event);
}

}  // namespace framescope::webgpu
