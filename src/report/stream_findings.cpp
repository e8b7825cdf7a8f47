#include <algorithm>
#include <set>

#include "base/units.hpp"
#include "report/findings.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/model.hpp"
#include "webgpu/model/texture_uses.hpp"
#include "webgpu/rewrite/experiments/shared/texture_data.hpp"

namespace framescope::report {
namespace {

using webgpu::Model;
using Findings = std::vector<Finding>;

/// Below these, the waste is too small to be worth a developer's attention.
constexpr size_t kFewRedundantCalls = 3;
constexpr size_t kFewBindGroups = 16;

std::string quotedLabel(const Model& model, ObjectId id) {
  return model.label(id).empty() ? "" : fmt::format("'{}'", model.label(id));
}

std::string withNames(const std::string& text, const std::vector<std::string>& names) {
  const std::string list = listOfNames(names);
  return list.empty() ? text : text + ": " + list;
}

void findMadeInFrame(const webgpu::OpenCapture& capture, Findings& findings) {
  const Model& model = capture.model();
  std::vector<std::string> pipelines, resources;
  size_t groups = 0;
  for (const auto& [id, op] : capture.madeInFrame()) {
    if (op == Op::createRenderPipeline || op == Op::createComputePipeline) pipelines.push_back(quotedLabel(model, id));
    if (op == Op::createBuffer || op == Op::createTexture) resources.push_back(quotedLabel(model, id));
    groups += op == Op::createBindGroup;
  }
  if (!pipelines.empty()) {
    findings.push_back({.kind = "pipeline-in-frame",
                        .text = withNames(counted(pipelines.size(), "pipeline") + " made during the frame", pipelines),
                        .details = {"The GPU waits while a pipeline compiles. Make it ahead of time, with "
                                    "createRenderPipelineAsync or createComputePipelineAsync."}});
  }
  if (!resources.empty()) {
    findings.push_back({.kind = "resource-in-frame",
                        .text = withNames(counted(resources.size(), "resource") + " made during the frame", resources),
                        .details = {"If every frame does this, keep the buffers and textures and use them again."}});
  }
  if (groups >= kFewBindGroups) {
    findings.push_back({.kind = "bind-groups-in-frame",
                        .text = counted(groups, "bind group") + " made during the frame",
                        .details = {"If every frame does this, keep them, or use dynamic offsets."}});
  }
}

void findRedundantState(const Model& model, Findings& findings) {
  const Calls& calls = model.stream().frame;
  webgpu::PassState state;
  std::map<std::string_view, size_t> counts;
  size_t total = 0;
  for (uint32_t index = 0; index < calls.size(); ++index) {
    const Call& call = calls[index];
    // Bundles begin with no state and leave none, so what they and the calls after them set is needed.
    if (call.fromBundle || webgpu::eventKindOf(call.op) == frame::EventKind::Pass) {
      state.reset();
      continue;
    }
    const auto same = [&](uint32_t earlier) {
      return calls[earlier].op == call.op && calls[earlier].args == call.args;
    };
    if (call.op != Op::setImmediates && std::ranges::any_of(state.calls(), same)) {
      ++counts[nameOf(call.op)];
      ++total;
    }
    state.follow(calls, index);
  }
  if (total < kFewRedundantCalls) return;
  std::string list;
  for (const auto& [name, count] : counts)
    list += fmt::format("{}{} {}", list.empty() ? "" : ", ", countText(count), name);
  findings.push_back(
      {.kind = "redundant-state",
       .text = fmt::format("{} set redundant state, which was already in force: {}", counted(total, "call"), list),
       .details = {"They cost script time and validation, not GPU time. Remember what is set, and skip the call."}});
}

/// Whether the next thing that touches the attachment, going on into the same frame again, needs what it holds.
bool isReadLater(const Model& model, const std::vector<std::pair<const frame::Event*, webgpu::Access>>& accesses,
                 const frame::Event& pass) {
  const size_t next =
      std::ranges::find_if(accesses, [&](const auto& each) { return each.first->call > pass.end; }) - accesses.begin();
  for (size_t step = 0; step < accesses.size(); ++step) {
    const webgpu::Access& access = accesses[(next + step) % accesses.size()].second;
    if (access.reads || model.texture(access.resource).canvas) return true;
    if (access.replaces) return false;
  }
  return false;
}

void findUnreadAttachments(const Model& model, Findings& findings) {
  std::map<ObjectId, std::vector<std::pair<const frame::Event*, webgpu::Access>>> accesses;
  for (const frame::Event& event : model.events()) {
    for (const webgpu::Access& access : accessesOf(model, event)) {
      if (model.findTexture(access.resource)) accesses[access.resource].emplace_back(&event, access);
    }
  }
  std::set<ObjectId> told;
  for (const frame::Event& pass : model.events()) {
    for (const webgpu::Attachment& attachment : webgpu::attachmentsOf(model, pass)) {
      const frame::Texture& texture = model.texture(attachment.view.texture);
      if (!attachment.stores || isReadLater(model, accesses[texture.id], pass) || !told.insert(texture.id).second)
        continue;
      findings.push_back({.kind = "unread-attachment",
                          .event = pass.id,
                          .text = fmt::format("{} stores {} ({}), which is never read", model.nameOf(pass),
                                              model.nameOfResource(texture.id), sizeText(texture.bytes())),
                          .details = {fmt::format("Unless a frame outside the capture reads it, use {}: 'discard'. "
                                                  "Tiled GPUs then never write it to memory.",
                                                  attachment.slot ? "storeOp" : "depthStoreOp")}});
    }
  }
}

/// Follows what the page's uploads leave in buffers and textures.
class UploadTracker {
 public:
  explicit UploadTracker(const Model& model) : model_(model), shaders_(model) {}

  void report(Findings& findings) {
    for (const Call& call : model_.stream().frame) follow(call);
    if (wasted_.empty()) return;
    std::vector<std::pair<ObjectId, uint64_t>> ranked(wasted_.begin(), wasted_.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<ObjectId, uint64_t>::second);
    std::vector<std::string> names;
    uint64_t bytes = 0;
    for (const auto& [id, size] : ranked) {
      names.push_back(model_.nameOfResource(id));
      bytes += size;
    }
    findings.push_back({.kind = "unchanged-upload",
                        .text = withNames(fmt::format("{} of unchanged data uploaded again, in {}", sizeText(bytes),
                                                      counted(calls_, "call")),
                                          names),
                        .details = {"The same bytes were already there. Upload only what has changed."}});
  }

 private:
  void follow(const Call& call) {
    if (call.op == Op::writeBuffer) return note(call.arg(0).object(), call.arg(2).blob(), repeatsBuffer(call));
    if (call.op == Op::writeTexture)
      return note(call.arg(0)["texture"].object(), call.arg(1).blob(), repeatsTexture(call));
    if (const frame::Event* event = model_.findEvent(call.event); event && event->isWork()) {
      for (const webgpu::BindingUse& use : shaders_.of(*event)) {
        if (use.usage.writes) unknown_.insert(use.resource);
      }
    } else if (call.op != Op::setBindGroup) {
      for (const webgpu::Access& access : accessesOf(model_, call)) {
        if (access.writes) unknown_.insert(access.resource);
      }
    }
  }

  void note(ObjectId resource, const Blob& blob, bool repeats) {
    if (!repeats || blob.size() == 0) return;
    wasted_[resource] += blob.size();
    ++calls_;
  }

  bool repeatsBuffer(const Call& call) {
    const frame::Buffer* buffer = model_.findBuffer(call.arg(0).object());
    if (!buffer || unknown_.contains(buffer->id) || (buffer->usage & frame::buffer_usage::kMapWrite)) return false;
    const auto [found, isNew] = buffers_.try_emplace(buffer->id);
    Bytes& held = found->second;
    const auto put = [&](uint64_t offset, const Bytes& bytes) {
      held.resize(std::max<uint64_t>(held.size(), offset + bytes.size()));
      std::ranges::copy(bytes, held.data() + offset);
    };
    const auto fits = [&](uint64_t offset, const Blob& blob) {
      return offset <= buffer->size && blob.size() <= buffer->size - offset;
    };
    for (const Call* step : model_.contents(buffer->id)) {
      if (isNew && fits(step->arg(0)["offset"].u64(), step->arg(1).blob()))
        put(step->arg(0)["offset"].u64(), step->arg(1).blob().read());
    }
    const uint64_t offset = call.arg(1).u64();
    if (!fits(offset, call.arg(2).blob())) return false;
    const Bytes bytes = call.arg(2).blob().read();
    const bool same =
        offset + bytes.size() <= held.size() && std::equal(bytes.begin(), bytes.end(), held.data() + offset);
    put(offset, bytes);
    return same;
  }

  /// The same call as the last upload to it, or a whole first level that is as it was before the frame.
  bool repeatsTexture(const Call& call) {
    const frame::Texture* texture = model_.findTexture(call.arg(0)["texture"].object());
    if (!texture || unknown_.contains(texture->id)) return false;
    if (const Call* last = std::exchange(lastUploads_[texture->id], &call)) return last->args == call.args;
    const bool whole = call.arg(0)["mipLevel"].u32() == 0 && frame::Extent::from(call.arg(3)) == texture->size;
    if (!whole || texture->dimension != "2d" || texture->format->depthOrStencil() ||
        model_.contents(texture->id).empty())
      return false;
    const webgpu::TextureData before = webgpu::TextureData::of(model_, *texture);
    const Bytes bytes = call.arg(1).blob().read();
    const uint64_t rows = texture->size.height / texture->format->blockHeight,
                   rowBytes = before.levels[0][0].size() / rows;
    const Value& layout = call.arg(2);
    for (uint64_t row = 0; row < rows * texture->size.layers; ++row) {
      const uint64_t at = layout["offset"].u64() +
                          (row / rows * layout["rowsPerImage"].u32(rows) + row % rows) * layout["bytesPerRow"].u32();
      const uint8_t* held = &before.levels[0][row / rows][row % rows * rowBytes];
      if (at > bytes.size() || rowBytes > bytes.size() - at || !std::equal(held, held + rowBytes, bytes.data() + at))
        return false;
    }
    return true;
  }

  const Model& model_;
  webgpu::ShaderUses shaders_;
  std::map<ObjectId, Bytes> buffers_;
  std::map<ObjectId, const Call*> lastUploads_;
  /// Written by the GPU, so what they hold is no longer known.
  std::set<ObjectId> unknown_;
  std::map<ObjectId, uint64_t> wasted_;
  size_t calls_ = 0;
};

// The probe adds these two flags so that it can read resources back, and so hides the error that their lack causes.
void findMissingUsage(const Model& model, Findings& findings) {
  std::set<std::pair<ObjectId, webgpu::Use>> seen;
  for (const Call& call : model.stream().frame) {
    for (const webgpu::Access& access : accessesOf(model, call)) {
      const frame::Texture* texture = model.findTexture(access.resource);
      const bool copied = access.use == webgpu::Use::CopySource, bound = access.use == webgpu::Use::Binding && texture;
      if ((!copied && !bound) || !seen.insert({access.resource, access.use}).second) continue;
      using namespace frame::texture_usage;
      const uint32_t needed = !texture ? frame::buffer_usage::kCopySrc
                              : copied ? kCopySrc
                                       : kTextureBinding | kStorageBinding;
      if ((texture ? texture->usage : model.buffer(access.resource).usage) & needed) continue;
      findings.push_back(
          {.kind = "missing-usage",
           .event = call.event,
           .text = fmt::format("Error: {} is {} but lacks {} usage", model.nameOfResource(access.resource),
                               copied ? "copied from" : "bound to a shader", copied ? "COPY_SRC" : "TEXTURE_BINDING"),
           .details = {"It worked only because capturing adds that flag. Without framescope the page's command buffer "
                       "is invalid, and none of it runs."}});
    }
  }
}

}  // namespace

std::vector<Finding> streamFindings(const webgpu::OpenCapture& capture) {
  Findings findings;
  findMissingUsage(capture.model(), findings);
  findMadeInFrame(capture, findings);
  findUnreadAttachments(capture.model(), findings);
  UploadTracker(capture.model()).report(findings);
  findRedundantState(capture.model(), findings);
  return findings;
}

}  // namespace framescope::report
