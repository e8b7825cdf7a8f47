#include "webgl/replay/session.hpp"

#include "webgl/replay/loader.hpp"

namespace framescope::webgl {

namespace {

/// A read comes in pieces, and an empty one ends it.
Player::ReadHandler joiningPieces(Player::ReadHandler onRead) {
  return [read = Bytes(), onRead = std::move(onRead)](const Bytes& piece) mutable {
    if (piece.empty()) return onRead(std::exchange(read, {}));
    read.insert(read.end(), piece.begin(), piece.end());
  };
}

}  // namespace

Replay::~Replay() {
  for (const Player::ProgramId program : programs_) session_.player_->release(program);
}

void Replay::reloadIfLost() {
  if (loadedAfterRestarts_ == session_.watchdog_.restarts()) return;
  Loader(*this).load();
  // Drivers compile shaders on first use, which no sample should show.
  session_.player_->run(programs_, [](const Bytes&) {});
}

double Replay::run(const Player::ReadHandler& onRead) {
  double ms = 0;
  session_.withinLimit(work_, [&] {
    reloadIfLost();
    ms = session_.player_->run(programs_, joiningPieces(onRead));
  });
  return ms;
}

std::vector<Bytes> Replay::run() {
  std::vector<Bytes> reads;
  run([&](Bytes bytes) { reads.push_back(std::move(bytes)); });
  return reads;
}

Replay Session::prepare(Scene scene, double work) {
  std::erase_if(shared_, [](const auto& entry) { return entry.second.expired(); });
  Replay replay(*this, std::move(scene), work);
  withinLimit(work, [&] { Loader(replay).load(); });
  return replay;
}

Replay Session::holdOriginal(Scene scene) {
  const size_t calls = scene.frame.size();
  if (watchdog_.knows(calls)) return prepare(std::move(scene));
  std::unique_ptr<Replay> replay;
  watchdog_.learn(
      calls, [&] { replay = std::make_unique<Replay>(prepare(std::move(scene))); }, [&] { replay->run(); });
  return std::move(*replay);
}

std::vector<Bytes> Session::runTogether(std::span<Replay* const> replays) {
  std::vector<Player::ProgramId> programs;
  double work = 0;
  for (Replay* replay : replays) {
    withinLimit(replay->work_, [&] { replay->reloadIfLost(); });
    programs.insert(programs.end(), replay->programs_.begin(), replay->programs_.end());
    work += replay->work_;
  }
  std::vector<Bytes> reads;
  const auto take = joiningPieces([&](Bytes read) { reads.push_back(std::move(read)); });
  withinLimit(work, [&] { player_->runTogether(programs, take); });
  return reads;
}

void Session::withinLimit(double work, const std::function<void()>& step) {
  try {
    watchdog_.watch(work, step);
  } catch (const ReplayTimeout&) {
    shared_.clear();
    throw;
  }
}

}  // namespace framescope::webgl
