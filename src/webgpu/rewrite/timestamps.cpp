#include "webgpu/rewrite/timestamps.hpp"

#include "frame/event.hpp"
#include "frame/region.hpp"
#include "webgpu/model/ids.hpp"
#include "webgpu/rewrite/split_passes.hpp"

namespace framescope::webgpu {
namespace {

constexpr uint32_t kQueriesPerSet = 4096;
/// Metal has only 32 timestamp query sets, and many replays are alive at once. With the same ids in every stream, the
/// sets are the same objects, which replays share.
constexpr uint32_t kFirstSetId = 0x7000'0000;

class Stamper {
 public:
  explicit Stamper(CallStream stream) : ids_(stream), in_(std::exchange(stream.frame, {})) {
    out_.stream = std::move(stream);
  }

  StampedStream run(Stamping stamping) {
    const bool inside = stamping == Stamping::InsidePasses || stamping == Stamping::InsideAndAroundPasses;
    const bool around = stamping == Stamping::Passes || stamping == Stamping::InsideAndAroundPasses;
    for (size_t index = 0; index < in_.size(); ++index) {
      Call& call = in_[index];
      if (call.op == Op::writeTimestamp) continue;
      submits_ += call.op == Op::submit ? 1 : 0;
      const auto kind = eventKindOf(call.op);
      const bool work = kind == EventKind::Draw || kind == EventKind::Dispatch;
      if (kind == EventKind::Pass) {
        gpu::ComputePass::Edit(call).eraseTimestampWrites();
        passBegin_ = calls().size();
        justStamped_ = false;
      }
      if (call.event && around && kind == EventKind::Copy) {
        stampRun(index, [&](ObjectId encoder) { return stampBetweenPasses(encoder); });
      } else if (call.event && inside && work) {
        stampRun(index, [&](ObjectId pass) { return stampInsidePass(pass); });
      } else {
        const EventId event = call.event;
        justStamped_ &= !work;
        calls().push_back(std::move(call));
        if (event && (around ? kind == EventKind::Pass : work)) stampPass(event);
      }
    }
    for (size_t set = 0; set < sets_.size(); ++set) {
      const uint32_t count = std::min<uint32_t>(kQueriesPerSet, out_.timestamps - set * kQueriesPerSet);
      calls().push_back({Op::read, sets_[set], {bufferRegion(0, count * 8)}});
    }
    return std::move(out_);
  }

 private:
  Calls& calls() { return out_.stream.frame; }

  /// Gives the first of `count` timestamps in one query set.
  uint32_t allocate(uint32_t count) {
    const uint32_t room = sets_.size() * kQueriesPerSet - out_.timestamps;
    if (room < count) {
      out_.timestamps += room;
      const ObjectId own =
          ids_.make(out_.stream.setup, gpu::QuerySet::New{.type = "timestamp", .count = kQueriesPerSet});
      const bool idIsFree = numberOf(own) < kFirstSetId / 2;
      sets_.push_back(idIsFree ? ObjectId{kFirstSetId + static_cast<uint32_t>(sets_.size())} : own);
      out_.stream.setup.back().result = sets_.back();
    }
    return std::exchange(out_.timestamps, out_.timestamps + count);
  }

  /// Render passes take the same.
  gpu::ComputePassTimestampWrites::New passWrites(uint32_t first) const {
    const uint32_t index = first % kQueriesPerSet;
    return {.querySet = sets_.back(), .beginningOfPassWriteIndex = index, .endOfPassWriteIndex = index + 1};
  }

  void stampPass(EventId event) {
    gpu::ComputePass::Edit pass(calls()[passBegin_]);
    if (pass.timestampWrites()) return;
    const uint32_t first = allocate(2);
    pass.setTimestampWrites(passWrites(first));
    out_.spans.push_back({event, first, first + 1, submits_});
  }

  /// The last timestamp before the next work, and the first after the work before.
  struct Stamp {
    uint32_t before;
    uint32_t after;
  };

  // Standard WebGPU has timestamps only on passes, so a copy is put between two empty ones.
  Stamp stampBetweenPasses(ObjectId encoder) {
    const uint32_t first = allocate(2);
    const ObjectId pass = ids_.make(calls(), gpu::ComputePass::New{.timestampWrites = passWrites(first)}, encoder);
    calls().push_back({Op::end, pass});
    return {first + 1, first};
  }

  // One draw's end is the next one's beginning.
  Stamp stampInsidePass(ObjectId pass) {
    if (!justStamped_) {
      const uint32_t index = allocate(1);
      calls().push_back({Op::writeTimestamp, pass, {sets_.back(), index % kQueriesPerSet}});
    }
    justStamped_ = true;
    return {out_.timestamps - 1, out_.timestamps - 1};
  }

  /// Moves over the calls from `index` that share its event, and leaves `index` at the last.
  template <typename StampAt>
  void stampRun(size_t& index, const StampAt& stampAt) {
    const EventId event = in_[index].event;
    const ObjectId encoder = in_[index].self;
    const uint32_t begin = stampAt(encoder).before;
    for (; index < in_.size() && in_[index].event == event; ++index) calls().push_back(std::move(in_[index]));
    --index;
    justStamped_ = false;
    out_.spans.push_back({event, begin, stampAt(encoder).after, submits_});
  }

  IdSource ids_;
  Calls in_;
  StampedStream out_;
  std::vector<ObjectId> sets_;
  size_t passBegin_ = 0;
  uint32_t submits_ = 0;
  bool justStamped_ = false;
};

}  // namespace

StampedStream addTimestamps(CallStream stream, Stamping stamping) {
  if (stamping == Stamping::SplitPasses)
    stream = splitPasses(std::move(stream), [](EventId event) { return event != 0; });
  return Stamper(std::move(stream)).run(stamping);
}

}  // namespace framescope::webgpu
