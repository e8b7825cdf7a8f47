#include "webgpu/rewrite/held_arguments.hpp"

#include <algorithm>

#include "frame/region.hpp"
#include "webgpu/rewrite/read_numbers.hpp"
#include "webgpu/rewrite/split_passes.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {

HeldArguments::HeldArguments(const Model& model, const Reach& reach) {
  for (const EventId id : reach.indirect) {
    const Call& call = model.call(model.event(id));
    const bool dispatch = call.op == Op::dispatchWorkgroupsIndirect;
    const uint32_t stride = dispatch ? 12 : isIndexedDraw(call.op) ? 20 : 16;
    const Indirect& indirect = calls_[id] = {dispatch, bytes_, stride, call.arg(2).u32(1), !call.arg(3).isNull()};
    bytes_ += indirect.size() + 4;
  }
}

CallStream HeldArguments::apply(CallStream stream, const Bytes* held) const {
  if (empty()) return stream;
  // Nothing can be copied within a pass, and an earlier dispatch of the same pass may make the arguments.
  stream = splitPasses(std::move(stream), [&](EventId id) { return calls_.contains(id) && calls_.at(id).dispatch; });
  const Model model(stream);
  StreamEditor editor(model);
  const gpu::Buffer::New descriptor{.size = bytes_, .usage = buffer_usage::kIndirect};
  const ObjectId seen = editor.make(descriptor), given = editor.make(descriptor);
  if (held) editor.setup().push_back({Op::contents, given, {bufferRegion(0, bytes_), Blob(Bytes(*held))}});
  uint32_t pass = 0;
  for (uint32_t index = 0; index < stream.frame.size(); ++index) {
    Call& call = editor.call(index);
    if (eventKindOf(call.op) == EventKind::Pass) pass = index;
    const auto found = calls_.find(call.event);
    if (found == calls_.end()) continue;
    const auto hold = [&](size_t argument, uint64_t at, uint64_t size) {
      editor.before(pass).push_back({Op::copyBufferToBuffer,
                                     editor.call(pass).self,
                                     {call.arg(argument), call.arg(argument + 1).u64(), seen, at, size}});
      if (!held) return;
      call.editArg(argument) = given;
      call.editArg(argument + 1) = at;
    };
    const Indirect& indirect = found->second;
    hold(0, indirect.offset, indirect.size());
    if (indirect.counted) hold(3, indirect.offset + indirect.size(), 4);
  }
  CallStream result = editor.finish();
  result.frame.push_back({Op::read, seen, {bufferRegion(0, bytes_)}});
  return result;
}

double HeldArguments::Indirect::word(ByteView read, uint64_t at) const {
  return static_cast<double>(numberAt(read, offset + at));
}

double HeldArguments::Indirect::work(ByteView read) const {
  const uint64_t count = counted ? std::min<uint64_t>(most, static_cast<uint64_t>(word(read, size()))) : most;
  double sum = 0;
  for (uint64_t at = 0; at < count * stride; at += stride)
    sum += word(read, at) * word(read, at + 4) * (dispatch ? word(read, at + 8) : 1);
  return sum;
}

std::optional<HeldArguments::Overrun> HeldArguments::overrunIn(ByteView read, ByteView original) const {
  // What drew nothing may fairly draw a few instances now, of a small mesh if its size was zero too.
  constexpr double kMostGrowth = 4, kSpare = 8, kSmallMesh = 24;
  for (const auto& [id, indirect] : calls_) {
    const double before = indirect.work(original), asked = indirect.work(read);
    const double unit = indirect.dispatch ? 1 : std::max(kSmallMesh, indirect.word(original, 0));
    if (asked > kMostGrowth * before + kSpare * unit) return Overrun{id, before, asked};
  }
  return std::nullopt;
}

}  // namespace framescope::webgpu
