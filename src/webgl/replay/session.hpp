#pragma once

#include <unordered_map>

#include "frame/backend.hpp"
#include "frame/replay/watchdog.hpp"
#include "webgl/model/state.hpp"

namespace framescope::webgl {

class Session;

/// One of the player's, which is released with this.
struct PlayerObject {
  PlayerObject(Player& owner, ObjectId playerId, std::shared_ptr<PlayerObject> itsContext)
      : player(owner), id(playerId), context(std::move(itsContext)) {}
  PlayerObject(const PlayerObject&) = delete;
  PlayerObject& operator=(const PlayerObject&) = delete;
  ~PlayerObject() { player.release(id); }

  Player& player;
  ObjectId id;
  std::shared_ptr<PlayerObject> context;
};

/// A scene that is ready to run. It must not outlive its Session.
class Replay {
 public:
  Replay(const Replay&) = delete;
  Replay(Replay&&) noexcept = default;
  Replay& operator=(Replay) = delete;
  ~Replay();

  /// Puts back what the scene starts from, runs its frame, and hands over what each of its reads read, in order. Gives
  /// the frame's wall-clock milliseconds. Throws ReplayError if a call fails, and ReplayTimeout past the limit.
  double run(const Player::ReadHandler& onRead);
  /// The same, for reads that fit in memory together.
  std::vector<Bytes> run();

 private:
  friend class Session;
  friend class Loader;
  Replay(Session& session, Scene scene, double work) : session_(session), scene_(std::move(scene)), work_(work) {}
  void reloadIfLost();

  Session& session_;
  /// Kept, to be loaded again should the player be restarted.
  Scene scene_;
  double work_;
  uint32_t loadedAfterRestarts_ = 0;
  std::vector<std::shared_ptr<PlayerObject>> objects_;
  std::vector<Player::ProgramId> programs_;
};

/// One player, open across questions. Any number of scenes can be ready at once and run in any order. An object that
/// two of them make and treat alike is made once, and kept while either lives.
class Session {
 public:
  explicit Session(std::unique_ptr<Player> player, TimeSource now = steadySeconds)
      : player_(std::move(player)), now_(std::move(now)) {}

  const browser::AdapterInfo& adapter() const { return player_->adapter(); }
  bool hasTimers() const {
    return adapter().hasFeature("EXT_disjoint_timer_query") || adapter().hasFeature("EXT_disjoint_timer_query_webgl2");
  }
  /// Throws ReplayError if the GPU refuses an object, such as a shader. `work` is how many times the unchanged frame's
  /// work it may do.
  Replay prepare(Scene scene, double work = 1);
  /// Prepares the page's own frame, or the start of it, for other replays to share its objects. Unless as much has been
  /// held before, it also runs it, and from then on every replay has a limit that is scaled from its time.
  Replay holdOriginal(Scene scene);
  /// Runs replays in turn, with no wait between them. Gives all their reads, in order.
  std::vector<Bytes> runTogether(std::span<Replay* const> replays);
  Deadline deadline(double seconds) const { return Deadline(seconds, now_); }

  ReplayTotals totals;

 private:
  friend class Replay;
  friend class Loader;

  void withinLimit(double work, const std::function<void()>& step);

  std::unique_ptr<Player> player_;
  TimeSource now_;
  Watchdog watchdog_{*player_, now_};
  std::unordered_map<Hash, std::weak_ptr<PlayerObject>> shared_;
  uint32_t lastObject_ = 0;
};

}  // namespace framescope::webgl
