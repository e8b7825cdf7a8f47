#include "webgpu/replay/session.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/interrupt.hpp"
#include "frame/replay/browser_player.hpp"
#include "frame/replay/value_key.hpp"
#include "webgpu/model/access.hpp"
#include "webgpu/model/flatten.hpp"
#include "webgpu/replay/ballast.hpp"
#include "webgpu/replay/support.hpp"
#include "webgpu/rewrite/copy_resource.hpp"
#include "webgpu/rewrite/fill.hpp"
#include "webgpu/rewrite/replay_form.hpp"

namespace framescope::webgpu {

struct SharedObject {
  SharedObject(Player& owner, ObjectId playerId) : player(owner), id(playerId) {}
  SharedObject(const SharedObject&) = delete;
  SharedObject& operator=(const SharedObject&) = delete;
  ~SharedObject() { player.release(id); }

  Player& player;
  ObjectId id;
  /// A twin on the GPU with the contents to go back to.
  std::unique_ptr<SharedObject> checkpoint;
};

namespace {

/// A resource is shared only between streams that treat it alike, so none can spoil another's contents.
enum class Treatment { NeverWritten, AlwaysReplaced, Restored };

/// Encoders, passes and command buffers last one run, so all programs use the same ids for them.
constexpr uint32_t kFirstPassingId = 1U << 31;

}  // namespace

/// Brings one stream's objects into the player, under the player's ids.
class Session::Loader {
 public:
  Loader(Session& session, Replay& replay)
      : session_(session),
        player_(*session.player_),
        model_(replay.stream_),
        used_(resourcesUsed(model_)),
        ids_(replay.stream_),
        replay_(replay) {}

  void load() {
    replay_.objects_.clear();
    replay_.programs_.clear();
    checkFormats(model_, player_.adapter());
    makeObjects();
    fillNewResources();
    if (!restored_.empty()) replay_.programs_.push_back(player_.load(restoreCalls()));
    Calls frame;
    for (const Call& call : model_.stream().frame) {
      if (call.op != Op::endFrame) frame.push_back(translated(call));
    }
    replay_.programs_.push_back(player_.load(frame));
    // Only now are the objects known to be good.
    for (const auto& [key, object] : made_) session_.shared_[key] = object;
    replay_.loadedAfterRestarts_ = session_.watchdog_.restarts();
  }

 private:
  Treatment treatmentOf(ObjectId id) const {
    const auto use = used_.find(id);
    if (use == used_.end() || !use->second.written) return Treatment::NeverWritten;
    const Texture* texture = model_.findTexture(id);
    return use->second.replacedFirst || (texture && texture->transient()) ? Treatment::AlwaysReplaced
                                                                          : Treatment::Restored;
  }

  /// Equal for objects that are interchangeable. Their parts are shared too, so equal parts have equal player ids.
  Hash keyOf(ObjectId id, const Call& creation) const {
    const Treatment treatment = treatmentOf(id);
    std::string key = fmt::format("{} {} {} {} ", numberOf(id), nameOf(creation.op), numberOf(creation.self),
                                  static_cast<int>(treatment));
    for (const Value& argument : creation.args) appendKey(key, argument);
    for (const Call* step : model_.contents(id)) {
      for (const Value& argument : step->args) appendKey(key, argument);
    }
    return hashOf(asBytes(key));
  }

  ObjectId playerIdOf(ObjectId id) const {
    const auto found = playerIds_.find(id);
    // The player tells of an object that it lacks, which only an incomplete capture can name.
    return found == playerIds_.end() ? ObjectId::None : found->second;
  }

  Call withPlayerIds(Call call) const {
    call.self = playerIdOf(call.self);
    for (Value& argument : call.args) {
      argument.editLeaves([&](Value& leaf) {
        if (auto* id = leaf.getIf<ObjectId>()) *id = playerIdOf(*id);
      });
    }
    return call;
  }

  /// For a call whose result, if it has one, is not kept.
  Call translated(const Call& original) {
    Call call = withPlayerIds(original);
    if (call.result != ObjectId::None) call.result = playerIds_[original.result] = ObjectId{nextPassingId_++};
    return call;
  }

  ObjectId newPlayerId() { return ObjectId{++session_.lastObject_}; }

  void makeObjects() {
    Calls calls;
    for (const Call& original : model_.stream().setup) {
      if (original.result == ObjectId::None || original.op == Op::requestDevice) continue;
      throwIfInterrupted();
      Call call = withPlayerIds(original);
      const Hash key = keyOf(original.result, call);
      const auto known = session_.shared_.find(key);
      std::shared_ptr<SharedObject> object = known == session_.shared_.end() ? nullptr : known->second.lock();
      if (!object) {
        object = std::make_shared<SharedObject>(player_, call.result = newPlayerId());
        calls.push_back(std::move(call));
        made_.emplace_back(key, object);
        if (used_.contains(original.result)) newResources_.push_back(original.result);
      }
      playerIds_[original.result] = object->id;
      if (treatmentOf(original.result) == Treatment::Restored) restored_[original.result] = object.get();
      replay_.objects_.push_back(std::move(object));
    }
    player_.execute(calls);
  }

  /// Makes calls whose objects are needed only until they have run.
  void executeOnce(const Calls& originals) {
    Calls calls;
    const uint32_t first = nextPassingId_;
    for (const Call& call : originals) calls.push_back(translated(call));
    player_.execute(calls);
    for (; nextPassingId_ > first; --nextPassingId_) player_.release(ObjectId{nextPassingId_ - 1});
  }

  void fillNewResources() {
    if (newResources_.empty()) return;
    Calls fills, twins;
    for (const ObjectId id : newResources_) {
      if (treatmentOf(id) == Treatment::AlwaysReplaced) continue;
      std::ranges::move(fillCalls(model_, id, ids_), std::back_inserter(fills));
    }
    const ObjectId encoder = ids_.make(fills, Op::createCommandEncoder);
    for (const ObjectId id : newResources_) {
      if (treatmentOf(id) != Treatment::Restored || startsAsZeros(id)) continue;
      const ObjectId twin = makeTwin(twins, ids_, model_, id);
      twins.back().result = playerIds_[twin] = newPlayerId();
      restored_[id]->checkpoint = std::make_unique<SharedObject>(player_, twins.back().result);
      encodeCopy(fills, encoder, model_, id, id, twin);
    }
    finishAndSubmit(fills, ids_, encoder);
    player_.execute(twins);
    executeOnce(fills);
  }

  /// Such a buffer needs no checkpoint, since it can be cleared.
  bool startsAsZeros(ObjectId id) const { return model_.findBuffer(id) && model_.contents(id).empty(); }

  Calls restoreCalls() {
    Calls calls;
    const ObjectId encoder = ids_.make(calls, Op::createCommandEncoder);
    for (const auto& [id, object] : restored_) {
      if (startsAsZeros(id)) {
        calls.push_back({Op::clearBuffer, encoder, {id, 0, model_.buffer(id).size / 4 * 4}});
        continue;
      }
      const ObjectId twin = ids_.next();
      playerIds_[twin] = object->checkpoint->id;
      encodeCopy(calls, encoder, model_, id, twin, id);
    }
    finishAndSubmit(calls, ids_, encoder);
    for (Call& call : calls) call = translated(call);
    return calls;
  }

  Session& session_;
  Player& player_;
  Model model_;
  std::map<ObjectId, FrameUse> used_;
  IdSource ids_;
  Replay& replay_;
  std::unordered_map<ObjectId, ObjectId> playerIds_;
  std::vector<std::pair<Hash, std::shared_ptr<SharedObject>>> made_;
  std::vector<ObjectId> newResources_;
  std::map<ObjectId, SharedObject*> restored_;
  uint32_t nextPassingId_ = kFirstPassingId;
};

Replay::~Replay() {
  for (const Player::ProgramId program : programs_) session_.player_->release(program);
}

double Replay::run(const Player::ReadHandler& onRead) { return session_.run(*this, onRead); }

std::vector<Bytes> Replay::run() {
  std::vector<Bytes> reads;
  run([&](Bytes bytes) { reads.push_back(std::move(bytes)); });
  return reads;
}

std::map<ObjectId, Bytes> Replay::runAndJoin() {
  std::map<ObjectId, Bytes> joined;
  auto read = stream_.frame.cbegin();
  run([&](const Bytes& piece) {
    read = std::ranges::find(read, stream_.frame.cend(), Op::read, &Call::op);
    Bytes& bytes = joined[read++->self];
    bytes.insert(bytes.end(), piece.begin(), piece.end());
  });
  return joined;
}

Session::Session(browser::Browser& browser)
    : Session(std::make_unique<BrowserPlayer>(browser, "player.js", browser.adapter())) {}

Session::Session(std::unique_ptr<Player> player, TimeSource now)
    : player_(std::move(player)), now_(std::move(now)), ballast_(std::make_unique<Ballast>(*this)) {}

Session::~Session() = default;

void Session::noteTimedRun(double ms) {
  ballast_->noteWork(ms);
  totals_.add(ms);
}

Replay Session::prepare(CallStream stream, double work) {
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  Replay replay(*this, withEncodingFirst(withReplayUsage(trim(std::move(stream)))), work);
  withinLimit(work, [&] {
    try {
      Loader(*this, replay).load();
    } catch (const ReplayError& error) {
      throw ReplayError(error.what() + whatTheAdapterLacks(replay.stream_, adapter(), error.what()));
    }
  });
  return replay;
}

Replay Session::holdOriginal(CallStream stream) {
  const size_t calls = stream.frame.size();
  if (watchdog_.knows(calls)) return prepare(std::move(stream));
  std::unique_ptr<Replay> replay;
  watchdog_.learn(
      calls, [&] { replay = std::make_unique<Replay>(prepare(std::move(stream))); }, [&] { replay->run(); });
  return std::move(*replay);
}

void Session::withinLimit(double work, const std::function<void()>& step) {
  try {
    watchdog_.watch(work, step);
  } catch (const ReplayTimeout&) {
    shared_.clear();
    throw;
  }
}

void Session::reloadIfLost(Replay& replay) {
  if (replay.loadedAfterRestarts_ == watchdog_.restarts()) return;
  Loader(*this, replay).load();
  // Drivers compile shaders on first use, which no sample should show.
  player_->run(replay.programs_, [](const Bytes&) {});
}

double Session::run(Replay& replay, const Player::ReadHandler& onRead) {
  double ms = 0;
  withinLimit(replay.work_, [&] {
    reloadIfLost(replay);
    ms = player_->run(replay.programs_, onRead);
  });
  return ms;
}

std::vector<std::vector<Bytes>> Session::runTogether(std::span<Replay* const> replays) {
  std::vector<Player::ProgramId> programs;
  std::vector<size_t> readers;
  double work = 0;
  for (size_t index = 0; index < replays.size(); ++index) {
    Replay& replay = *replays[index];
    withinLimit(replay.work_, [&] { reloadIfLost(replay); });
    programs.insert(programs.end(), replay.programs_.begin(), replay.programs_.end());
    readers.insert(readers.end(), std::ranges::count(replay.stream_.frame, Op::read, &Call::op), index);
    work += replay.work_;
  }
  std::vector<std::vector<Bytes>> reads(replays.size());
  size_t next = 0;
  const auto take = [&](Bytes read) { reads[readers.at(next++)].push_back(std::move(read)); };
  withinLimit(work, [&] { player_->runTogether(programs, take); });
  return reads;
}

}  // namespace framescope::webgpu
