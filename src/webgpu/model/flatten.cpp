#include "webgpu/model/flatten.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/error.hpp"
#include "frame/event.hpp"
#include "webgpu/model/ids.hpp"

namespace framescope::webgpu {
namespace {

/// Inlining can multiply a small file's calls.
constexpr size_t kMostFlatCalls = 20'000'000;
constexpr uint32_t kMostQueries = 4096;

class Flattener {
 public:
  explicit Flattener(CallStream stream) : in_(std::move(stream)), ids_(in_) {}

  CallStream run() {
    // A cut-off file may end in a command buffer that was never submitted.
    while (!in_.frame.empty() && roleOf(in_.frame.back().op) == capture::Role::Encode) in_.frame.pop_back();
    out_.frame.reserve(in_.frame.size());
    for (Call& call : in_.setup) take(std::move(call));
    for (Call& call : in_.frame) take(std::move(call));
    return std::move(out_);
  }

 private:
  void take(Call call) {
    if (call.op == Op::createRenderBundleEncoder) {
      bundles_[call.result];
    } else if (const auto bundle = bundles_.find(call.self); bundle != bundles_.end()) {
      if (call.op == Op::finish) {
        Calls commands = std::move(bundle->second);
        bundles_[call.result] = std::move(commands);
      } else {
        bundle->second.push_back(std::move(call));
      }
    } else if (roleOf(call.op) == capture::Role::Create) {
      create(std::move(call));
    } else if (call.op == Op::contents) {
      if (querySets_.contains(call.self)) call.self = earlierResults(call.self);
      out_.setup.push_back(std::move(call));
    } else {
      command(std::move(call));
    }
  }

  void create(Call call) {
    if (call.op == Op::getCurrentTexture) call.op = Op::createTexture;
    if (call.op == Op::createRenderPipelineAsync) call.op = Op::createRenderPipeline;
    if (call.op == Op::createComputePipelineAsync) call.op = Op::createComputePipeline;
    if (call.op == Op::getBindGroupLayout) copyIfExplicit(call);
    if (call.op == Op::createTexture) textures_.insert(call.result);
    if (call.op == Op::createBuffer) {
      buffers_.insert(call.result);
      gpu::Buffer::Edit(call).eraseMappedAtCreation();
    }
    if (call.op == Op::createQuerySet) querySets_[call.result].count = gpu::QuerySet(call).count();
    // Hints name layouts, and would tie a module to objects that nothing else needs.
    if (call.op == Op::createShaderModule) gpu::ShaderModule::Edit(call).eraseCompilationHints();
    if (call.op == Op::createBindGroup) {
      for (auto entry : gpu::BindGroup::Edit(call).editEntries()) {
        const ObjectId* id = entry.resource().getIf<ObjectId>();
        if (id && textures_.contains(*id)) entry.setResource(wholeView(*id));
        if (id && buffers_.contains(*id)) entry.setResource(gpu::BufferBinding::New{*id});
      }
    }
    positions_[call.result] = out_.setup.size();
    out_.setup.push_back(std::move(call));
  }

  /// Absent unless the value names a lasting object.
  template <typename Descriptor>
  Descriptor descriptorOf(const Value& value) const {
    const ObjectId* id = value.getIf<ObjectId>();
    const auto found = id ? positions_.find(*id) : positions_.end();
    return found == positions_.end() ? Descriptor() : Descriptor(out_.setup[found->second]);
  }

  /// Layouts with equal entries take the same bind groups.
  void copyIfExplicit(Call& asked) const {
    const auto whole = descriptorOf<gpu::PipelineLayout>(descriptorOf<gpu::Pipeline>(asked.self).layout());
    if (!whole) return;
    const auto group = descriptorOf<gpu::BindGroupLayout>(whole.bindGroupLayouts()[asked.arg(0).u32()].id);
    asked = {Op::createBindGroupLayout, {}, {gpu::BindGroupLayout::New{.entries = group.entries()}}, asked.result};
  }

  ObjectId wholeView(ObjectId texture) { return ids_.make(out_.setup, Op::createView, texture, {}); }

  void command(Call call) {
    switch (call.op) {
      case Op::executeBundles:
        return inlineBundles(call);
      case Op::resolveQuerySet:
        return resolveQueries(std::move(call));
      case Op::writeMapped:
        call = {Op::writeBuffer, ObjectId::None, {call.self, call.arg(0), call.arg(1)}};
        break;
      case Op::copyExternalImageToTexture:
        call.op = Op::writeTexture;
        break;
      case Op::copyBufferToBuffer:
        if (call.arg(1).getIf<ObjectId>()) call.args = {call.arg(0), 0, call.arg(1), 0, call.arg(2)};
        break;
      case Op::beginRenderPass:
        call.editArg(0).editLeaves([&](Value& leaf) {
          if (auto* id = leaf.getIf<ObjectId>(); id && textures_.contains(*id)) *id = wholeView(*id);
        });
        gpu::RenderPass::Edit(call).eraseMaxDrawCount();
        occlusionSet_ = gpu::RenderPass(call).occlusionQuerySet();
        [[fallthrough]];
      case Op::beginComputePass: {
        const auto writes = gpu::ComputePass(call).timestampWrites();
        std::set<uint64_t>& written = querySets_[writes.querySet()].written;
        if (writes.hasBeginningOfPassWriteIndex()) written.insert(writes.beginningOfPassWriteIndex());
        if (writes.hasEndOfPassWriteIndex()) written.insert(writes.endOfPassWriteIndex());
        break;
      }
      case Op::beginOcclusionQuery:
        querySets_[occlusionSet_].written.insert(call.arg(0).u32());
        break;
      case Op::writeTimestamp:
        querySets_[call.arg(0).object()].written.insert(call.arg(1).u32());
        break;
      default:
        break;
    }
    append(std::move(call));
  }

  void append(Call call) {
    call.event = eventKindOf(call.op) ? ++lastEvent_ : 0;
    out_.frame.push_back(std::move(call));
  }

  // A bundle sets all the state that it uses, and the pass must set it again afterwards, so nothing needs resetting.
  void inlineBundles(const Call& execute) {
    for (const Value& id : execute.arg(0).elements()) {
      const Calls& commands = bundles_[id.object()];
      if (out_.frame.size() + commands.size() > kMostFlatCalls) {
        throw inputError("with its bundles the capture has over {} calls, the limit. Capture fewer frames",
                         kMostFlatCalls);
      }
      for (const Call& command : commands) append({command.op, execute.self, command.args, {}, 0, true, command.stack});
    }
  }

  /// A query set cannot be given contents, so a buffer stands in for it.
  ObjectId earlierResults(ObjectId id) {
    QuerySet& set = querySets_[id];
    if (set.earlier == ObjectId::None) {
      set.earlier = ids_.make(out_.setup, gpu::Buffer::New{.label = "earlier query results",
                                                           .size = uint64_t{set.count} * 8,
                                                           .usage = buffer_usage::kCopySrc,
                                                           .internal = true});
    }
    return set.earlier;
  }

  void resolveQueries(Call call) {
    const ObjectId encoder = call.self, id = call.arg(0).object(), destination = call.arg(3).object();
    const uint64_t first = call.arg(1).u32(), end = first + std::min(call.arg(2).u32(), kMostQueries);
    const uint64_t offset = call.arg(4).u64();
    out_.frame.push_back(std::move(call));
    const std::set<uint64_t>& written = querySets_[id].written;
    for (uint64_t start = first; start < end;) {
      const auto next = written.lower_bound(start);
      const uint64_t stop = next == written.end() ? end : std::min(end, *next);
      if (stop > start) {
        out_.frame.push_back(
            {Op::copyBufferToBuffer,
             encoder,
             {earlierResults(id), start * 8, destination, offset + (start - first) * 8, (stop - start) * 8}});
      }
      start = stop + 1;
    }
  }

  struct QuerySet {
    uint32_t count = 0;
    ObjectId earlier = ObjectId::None;
    std::set<uint64_t> written;
  };

  CallStream in_;
  CallStream out_;
  IdSource ids_;
  /// By bundle encoder until it is finished, and then by bundle.
  std::unordered_map<ObjectId, Calls> bundles_;
  /// Of each lasting object, in the set-up.
  std::unordered_map<ObjectId, size_t> positions_;
  std::unordered_set<ObjectId> textures_;
  std::unordered_set<ObjectId> buffers_;
  std::unordered_map<ObjectId, QuerySet> querySets_;
  ObjectId occlusionSet_ = ObjectId::None;
  EventId lastEvent_ = 0;
};

}  // namespace

CallStream flatten(CallStream stream) { return Flattener(std::move(stream)).run(); }

CallStream trim(CallStream stream) {
  std::unordered_set<ObjectId> needed;
  const auto need = [&](ObjectId id) { needed.insert(id); };
  for (const Call& call : stream.frame) call.forEachObject(need);
  for (auto call = stream.setup.rbegin(); call != stream.setup.rend(); ++call) {
    if (needed.contains(call->result)) call->forEachObject(need);
  }
  std::erase_if(stream.setup,
                [&](const Call& call) { return !needed.contains(call.op == Op::contents ? call.self : call.result); });
  return stream;
}

}  // namespace framescope::webgpu
