#include "measure/first_nan.hpp"

#include <algorithm>
#include <cmath>

#include "frame/unread.hpp"
#include "measure/trace.hpp"

namespace framescope::measure {
namespace {

struct Nans {
  uint64_t count = 0;
  std::string place;
  /// The pixel, or the invocation that would own that element.
  std::array<uint32_t, 3> at{};
};

class NanSearch {
 public:
  NanSearch(frame::Backend& backend, const frame::OpenCapture& capture)
      : backend_(backend), capture_(capture), model_(capture.model()), uses_(capture.resourceUses()) {}

  /// By pass or copy: the resources of floats that it writes.
  std::set<std::pair<EventId, ObjectId>> writes() const {
    std::set<std::pair<EventId, ObjectId>> all;
    for (const auto& [call, own] : usesByWork(model_, uses_)) {
      for (const auto& [id, use] : own) {
        if (use.event && use.writes && mayHoldFloats(id)) all.emplace(outermostOf(model_, use.event), id);
      }
    }
    return all;
  }

  /// None where the capture does not know what it held.
  Nans nansIn(ObjectId id, frame::Moment moment) {
    try {
      model_.checkContentsKnown(id, moment);
      return model_.findTexture(id) ? inTexture(id, moment) : inBuffer(model_.buffer(id), moment);
    } catch (const Error& error) {
      if (error.status() != ExitStatus::BadInput) throw;
      return {};
    }
  }

  FirstNan narrowed(EventId outer, ObjectId id, Nans nans) {
    std::vector<EventId> work;
    for (const frame::Event& event : model_.events()) {
      if (event.pass == outer && event.isWork()) work.push_back(event.id);
    }
    const auto first = std::ranges::partition_point(work, [&](EventId each) { return nansIn(id, {each}).count == 0; });
    FirstNan found{first == work.end() ? outer : *first, id};
    if (first != work.end()) nans = nansIn(id, {*first});
    found.count = nans.count;
    found.place = nans.place;
    found.wasThere = nansIn(id, {found.event, true}).count > 0;
    if (first != work.end()) found.line = lineOf(model_.event(*first), nans.at);
    return found;
  }

 private:
  static constexpr uint64_t kMostBufferBytes = 16 << 20;

  bool mayHoldFloats(ObjectId id) const {
    const frame::Texture* texture = model_.findTexture(id);
    if (!texture) return model_.buffer(id).size <= kMostBufferBytes;
    return texture->format->type == frame::ChannelType::Float && !texture->format->depthOrStencil();
  }

  Nans inTexture(ObjectId id, frame::Moment moment) {
    const frame::TextureSlice slice = backend_.readSlice(model_, {id, 0, 0, "all"}, moment);
    Nans nans;
    for (uint32_t y = 0; y < slice.height(); ++y) {
      for (uint32_t x = 0; x < slice.width(); ++x) {
        if (std::ranges::any_of(slice.at(x, y), [](double each) { return std::isnan(each); }) && nans.count++ == 0)
          nans = {1, fmt::format("{},{}", x, y), {x, y}};
      }
    }
    return nans;
  }

  Nans inBuffer(const frame::Buffer& buffer, frame::Moment moment) {
    const frame::BufferShape shape = capture_.shapeAsBound(buffer, 0);
    const Bytes bytes = backend_.readBuffer(model_, buffer.id, moment);
    Nans nans;
    for (uint64_t offset = 0; offset + 4 <= bytes.size(); offset += 4) {
      // Only a word with all its exponent's bits set is worth finding the field of.
      if ((bytes[offset + 3] & 0x7f) != 0x7f || bytes[offset + 2] < 0x80 || shape.firstFrom(offset + 1) == 0) continue;
      const uint64_t index = shape.firstFrom(offset + 1) - 1;
      const frame::Field field = shape.field(index);
      if (field.type != frame::ChannelType::Float || field.componentBytes != 4 || offset >= field.end() ||
          !std::isnan(field.decode(&bytes[field.offset])[(offset - field.offset) / 4]))
        continue;
      if (nans.count++ == 0)
        nans = {1, field.name, {static_cast<uint32_t>(index / std::max<size_t>(1, shape.columns.size()))}};
    }
    return nans;
  }

  uint32_t lineOf(const frame::Event& event, const std::array<uint32_t, 3>& at) {
    try {
      const auto debugger = backend_.debugger(model_, event);
      const frame::Invocation invocation{model_.stagesOf(event).back().stage, at};
      const std::optional<uint32_t> step = Trace(*debugger, model_, event, invocation, {}).firstNan();
      if (!step) return 0;
      const Trace trace(*debugger, model_, event, invocation, {*step, 1});
      return trace.steps.empty() ? 0 : trace.steps[0].site->line;
    } catch (const Error& error) {
      if (frame::stopsMeasuring(error)) throw;
      return 0;
    }
  }

  frame::Backend& backend_;
  const frame::OpenCapture& capture_;
  const frame::Model& model_;
  frame::ResourceUses uses_;
};

}  // namespace

NanResult findFirstNan(frame::Backend& backend, const frame::OpenCapture& capture, double seconds, Progress& progress) {
  NanSearch search(backend, capture);
  std::optional<FirstNan> found;
  std::optional<Deadline> deadline(backend.deadline(seconds));
  for (const auto& [event, resource] : search.writes()) {
    if (deadline->passed()) return {found, found ? 0 : event};
    if (found && (resource == found->resource || std::ranges::count(found->spread, resource) > 0)) continue;
    progress.update("looking for NaN");
    const Nans nans = search.nansIn(resource, {event});
    if (nans.count > 0 && found) found->spread.push_back(resource);
    if (nans.count == 0 || found) continue;
    found = search.narrowed(event, resource, nans);
    deadline.emplace(backend.deadline(seconds));
  }
  return {found};
}

}  // namespace framescope::measure
