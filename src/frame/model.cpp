#include "frame/model.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace framescope::frame {
namespace {

template <typename Map>
const typename Map::mapped_type* findIn(const Map& map, typename Map::key_type key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

template <typename T>
const T& present(const T* found, std::string_view kind, ObjectId id) {
  if (!found) throw inputError("the capture has no {} {}, though something refers to it", kind, numberOf(id));
  return *found;
}

}  // namespace

Model::Model(const CallStream& stream, std::vector<Event> events) : stream_(stream), events_(std::move(events)) {
  for (const Call& call : stream.setup) {
    if (call.op == Op::contents) contents_[call.self].push_back(&call);
  }
  for (uint32_t position = 0; position < events_.size(); ++position)
    eventPositions_.emplace(events_[position].id, position);
}

void Model::findFrames() {
  for (const Call& call : stream_.frame) {
    if (call.op != Op::endFrame) continue;
    ++frames_;
    if (!call.arg(0).elements().empty()) presented_.clear();
    for (const Value& id : call.arg(0).elements()) {
      if (findTexture(id.object())) presented_.push_back(id.object());
    }
  }
  const auto area = [&](ObjectId id) { return uint64_t{texture(id).size.width} * texture(id).size.height; };
  std::stable_sort(presented_.begin(), presented_.end(), [&](ObjectId a, ObjectId b) { return area(a) > area(b); });
}

void Model::setOrigins(const capture::Origins& origins) {
  origins_ = &origins;
  for (const Call& call : stream_.setup) {
    if (const capture::Origin* origin = originOf(call)) objectPlaces_[call.result] = origin->place;
  }
}

const capture::Origin* Model::originOf(const Call& call) const {
  return call.stack > 0 && call.stack <= origins_->calls.size() ? &origins_->calls[call.stack - 1] : nullptr;
}

const capture::Subject* Model::subjectOf(const Event& event) const {
  const capture::Origin* origin = originOf(call(event));
  return origin && origin->subject ? &origin->subject : nullptr;
}

const capture::StackFrame* Model::placeOf(const Event& event) const {
  const capture::Origin* origin = originOf(call(event));
  return origin ? origins_->findPlace(origin->place) : nullptr;
}

const capture::StackFrame* Model::placeOf(ObjectId id) const {
  const capture::PlaceId* place = findIn(objectPlaces_, id);
  return place ? origins_->findPlace(*place) : nullptr;
}

const Buffer* Model::findBuffer(ObjectId id) const { return findIn(buffers_, id); }
const Texture* Model::findTexture(ObjectId id) const { return findIn(textures_, id); }
const Buffer& Model::buffer(ObjectId id) const { return present(findBuffer(id), "buffer", id); }
const Texture& Model::texture(ObjectId id) const { return present(findTexture(id), "texture", id); }

const std::vector<const Call*>& Model::contents(ObjectId id) const {
  static const std::vector<const Call*> none;
  const auto* found = findIn(contents_, id);
  return found ? *found : none;
}

const Event* Model::findEvent(EventId id) const {
  const uint32_t* position = findIn(eventPositions_, id);
  return position ? &events_[*position] : nullptr;
}

const Event& Model::event(EventId id) const {
  if (const Event* found = findEvent(id)) return *found;
  throw inputError("the capture has no event {}. `framescope events` lists its {} events", id, events_.size());
}

std::vector<std::string> Model::pathOf(const Event& event) const {
  std::vector<std::string> path;
  for (const Event* scope = event.isScope() ? &event : findEvent(event.parent); scope;
       scope = findEvent(scope->parent)) {
    const std::string_view label = labelOf(*scope);
    path.push_back(label.empty() ? nameOf(*scope) : std::string(label));
  }
  std::reverse(path.begin(), path.end());
  return path;
}

uint32_t Moment::calls(const Model& model) const {
  if (!event) return model.stream().frame.size();
  const Event& at = model.event(event);
  return before ? at.call : at.kind == EventKind::Pass ? at.end : at.end + 1;
}

std::vector<EventId> Model::draws() const {
  std::vector<EventId> all;
  for (const Event& each : events()) {
    if (each.kind == EventKind::Draw) all.push_back(each.id);
  }
  return all;
}

}  // namespace framescope::frame
