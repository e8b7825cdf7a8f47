#include "webgl/replay/session.hpp"

#include "webgl/replay/loader.hpp"

namespace framescope::webgl {

Replay::~Replay() {
  for (const Player::ProgramId program : programs_) session_.player_->release(program);
}

double Replay::run(const Player::ReadHandler& onRead) {
  double ms = 0;
  session_.withinLimit(work_, [&] {
    if (loadedAfterRestarts_ != session_.watchdog_.restarts()) {
      Loader(*this).load();
      // Drivers compile shaders on first use, which no sample should show.
      session_.player_->run(programs_, [](const Bytes&) {});
    }
    // A read comes in pieces, and an empty one ends it.
    Bytes read;
    ms = session_.player_->run(programs_, [&](const Bytes& piece) {
      if (piece.empty()) return onRead(std::exchange(read, {}));
      read.insert(read.end(), piece.begin(), piece.end());
    });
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

void Session::withinLimit(double work, const std::function<void()>& step) {
  try {
    watchdog_.watch(work, step);
  } catch (const ReplayTimeout&) {
    shared_.clear();
    throw;
  }
}

}  // namespace framescope::webgl
