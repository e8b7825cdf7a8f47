#include "webgpu/rewrite/split_passes.hpp"

#include <algorithm>
#include <optional>

#include "frame/event.hpp"
#include "webgpu/model/ids.hpp"

namespace framescope::webgpu {
namespace {

bool isWorkCall(const Call& call) {
  const auto kind = eventKindOf(call.op);
  return kind == EventKind::Draw || kind == EventKind::Dispatch;
}

class PassSplitter {
 public:
  PassSplitter(const Calls& in, uint32_t begin, IdSource& ids, Calls& out)
      : in_(in), begin_(in[begin]), render_(begin_.op == Op::beginRenderPass), ids_(ids), out_(out) {}

  void split(uint32_t first, uint32_t end, const std::function<bool(EventId)>& wanted) {
    if (render_) beginPiece();
    std::optional<EventId> isolated;
    for (uint32_t index = first; index < end; ++index) {
      const Call& call = in_[index];
      state_.follow(in_, index);
      if (isWorkCall(call)) {
        const std::optional<EventId> alone = wanted(call.event) ? std::optional(call.event) : std::nullopt;
        if (alone != isolated) endPiece();
        isolated = alone;
        addWork(call, index);
      } else if (call.op == Op::beginOcclusionQuery) {
        query_ = &call;
      } else if (call.op == Op::endOcclusionQuery) {
        if (!queryUsed_) beginQuery();
        endQuery();
        query_ = nullptr;
        queryUsed_ = false;
      }
    }
    if (isolated) endPiece();
    if (render_) {
      if (piece_ == ObjectId::None) beginPiece();
      out_[pieceBegin_].editArg(0) = descriptorFor(pieces_ == 1, true);
    }
    endPiece();
  }

 private:
  Value descriptorFor(bool first, bool last) const {
    gpu::RenderPass::Copy pass = gpu::RenderPass(begin_);
    if (!first) pass.eraseTimestampWrites();
    if (!render_) return pass;
    if (!first) loadAttachments(pass);
    if (last) return pass;
    storeAttachments(pass);
    for (auto colour : pass.editColorAttachments()) colour.eraseResolveTarget();
    return pass;
  }

  void beginPiece() {
    const bool first = pieces_++ == 0;
    pieceBegin_ = out_.size();
    piece_ = ids_.make(out_, begin_.op, begin_.self, {descriptorFor(first, false)});
    out_.back().event = first ? begin_.event : 0;
    stateSetUpTo_ = 0;
  }

  void endPiece() {
    if (piece_ == ObjectId::None) return;
    endQuery();
    out_.push_back({Op::end, std::exchange(piece_, ObjectId::None)});
  }

  void add(const Call& call) {
    if (piece_ == ObjectId::None) beginPiece();
    out_.emplace_back(call).self = piece_;
  }

  void addWork(const Call& call, uint32_t index) {
    if (piece_ == ObjectId::None) beginPiece();
    for (const uint32_t set : state_.calls()) {
      if (set > stateSetUpTo_) add(in_[set]);
    }
    stateSetUpTo_ = index;
    beginQuery();
    add(call);
  }

  void beginQuery() {
    if (!query_ || queryOpen_) return;
    add(*query_);
    queryOpen_ = queryUsed_ = true;
  }

  void endQuery() {
    if (std::exchange(queryOpen_, false)) out_.push_back({Op::endOcclusionQuery, piece_});
  }

  const Calls& in_;
  const Call& begin_;
  bool render_;
  IdSource& ids_;
  Calls& out_;
  PassState state_;
  ObjectId piece_ = ObjectId::None;
  size_t pieceBegin_ = 0;
  uint32_t pieces_ = 0;
  uint32_t stateSetUpTo_ = 0;
  const Call* query_ = nullptr;
  bool queryOpen_ = false;
  bool queryUsed_ = false;
};

}  // namespace

void loadAttachments(gpu::RenderPass::Edit pass) {
  for (auto colour : pass.editColorAttachments()) {
    if (colour) colour.setLoadOp("load");
  }
  if (pass.depthStencilAttachment().hasDepthLoadOp()) pass.editDepthStencilAttachment().setDepthLoadOp("load");
  if (pass.depthStencilAttachment().hasStencilLoadOp()) pass.editDepthStencilAttachment().setStencilLoadOp("load");
}

void storeAttachments(gpu::RenderPass::Edit pass) {
  for (auto colour : pass.editColorAttachments()) {
    if (colour) colour.setStoreOp("store");
  }
  if (pass.depthStencilAttachment().hasDepthStoreOp()) pass.editDepthStencilAttachment().setDepthStoreOp("store");
  if (pass.depthStencilAttachment().hasStencilStoreOp()) pass.editDepthStencilAttachment().setStencilStoreOp("store");
}

CallStream splitPasses(CallStream stream, const std::function<bool(EventId)>& wanted) {
  IdSource ids(stream);
  const Calls in = std::exchange(stream.frame, {});
  for (auto call = in.begin(); call != in.end(); ++call) {
    if (eventKindOf(call->op) == EventKind::Pass) {
      const auto end = std::find_if(call, in.end(), [](const Call& each) { return each.op == Op::end; });
      if (end != in.end() &&
          std::any_of(call, end, [&](const Call& each) { return isWorkCall(each) && wanted(each.event); })) {
        const auto begin = static_cast<uint32_t>(call - in.begin());
        PassSplitter(in, begin, ids, stream.frame).split(begin + 1, end - in.begin(), wanted);
        call = end;
        continue;
      }
    }
    stream.frame.push_back(*call);
  }
  return stream;
}

}  // namespace framescope::webgpu
