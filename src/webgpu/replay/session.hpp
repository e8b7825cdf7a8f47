#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "browser/browser.hpp"
#include "frame/backend.hpp"
#include "frame/replay/player.hpp"
#include "frame/replay/watchdog.hpp"
#include "webgpu/model/names.hpp"

namespace framescope::webgpu {

class Ballast;
class Session;
struct SharedObject;

/// A stream that is ready to run. It must not outlive its Session.
class Replay {
 public:
  Replay(const Replay&) = delete;
  Replay(Replay&&) noexcept = default;
  Replay& operator=(Replay) = delete;
  ~Replay();

  /// Puts back the contents that the stream starts from, runs its frame, and hands over what each of its `read` steps
  /// read, in order. Gives the frame's wall-clock milliseconds. Throws ReplayError if the GPU refuses a call, and
  /// ReplayTimeout past the session's limit.
  double run(const Player::ReadHandler& onRead);
  /// The same, for reads that fit in memory together.
  std::vector<Bytes> run();
  /// The same, with the pieces that are read of each resource joined.
  std::map<ObjectId, Bytes> runAndJoin();

 private:
  friend class Session;
  Replay(Session& session, CallStream stream, double work)
      : session_(session), stream_(std::move(stream)), work_(work) {}

  Session& session_;
  /// Kept, to be loaded again should the player be restarted.
  CallStream stream_;
  double work_;
  uint32_t loadedAfterRestarts_ = 0;
  std::vector<std::shared_ptr<SharedObject>> objects_;
  std::vector<Player::ProgramId> programs_;
};

/// One player, open across questions. Any number of streams can be ready at once and run in any order. An object that
/// two of them make alike, with the same id, parts and contents, is made once and kept while either lives: keep the
/// baseline's Replay, and a variant costs only what it changes.
class Session {
 public:
  explicit Session(browser::Browser& browser);
  explicit Session(std::unique_ptr<Player> player, TimeSource now = steadySeconds);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const browser::AdapterInfo& adapter() const { return player_->adapter(); }

  /// Takes a flat stream (webgpu/model/flatten.hpp). Resources need no usage for being filled, copied or read, and what
  /// the frame does not use is not made. Throws ReplayError if the GPU refuses an object, such as a shader. `work` is
  /// how many times the unchanged frame's work it may do.
  Replay prepare(CallStream stream, double work = 1);

  /// Prepares the page's own frame, or the start of it, for other replays to share its objects. Unless as much
  /// has been held before, it also runs it twice, and from then on every replay has a limit that is scaled from those
  /// times.
  Replay holdOriginal(CallStream stream);
  void setLimit(const ReplayLimit& limit) { watchdog_.setLimit(limit); }

  /// Runs replays in turn, with no wait between them. Gives the reads of each.
  std::vector<std::vector<Bytes>> runTogether(std::span<Replay* const> replays);
  Deadline deadline(double seconds) const { return Deadline(seconds, now_); }
  const ReplayTotals& totals() const { return totals_; }
  /// A timed replay kept the GPU busy for so long.
  void noteTimedRun(double ms);
  Ballast& ballast() { return *ballast_; }

 private:
  friend class Replay;
  class Loader;

  /// Throws ReplayTimeout, with the player restarted, if the step runs out of time.
  void withinLimit(double work, const std::function<void()>& step);
  double run(Replay& replay, const Player::ReadHandler& onRead);
  void reloadIfLost(Replay& replay);

  std::unique_ptr<Player> player_;
  TimeSource now_;
  std::unordered_map<Hash, std::weak_ptr<SharedObject>> shared_;
  uint32_t lastObject_ = 0;
  Watchdog watchdog_{*player_, now_};
  ReplayTotals totals_;
  std::unique_ptr<Ballast> ballast_;
};

}  // namespace framescope::webgpu
