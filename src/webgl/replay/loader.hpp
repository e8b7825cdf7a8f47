#pragma once

#include <set>

#include "webgl/model/access.hpp"
#include "webgl/replay/session.hpp"
#include "webgl/rewrite/writer.hpp"

namespace framescope::webgl {

/// Brings one scene into the player, under the player's ids: its objects, a program that puts them back as they start,
/// and a program for its frame.
class Loader {
 public:
  explicit Loader(Replay& replay);
  void load();

 private:
  /// What is done to an object before each run. One is shared only between scenes that treat it alike.
  enum class Treatment : uint8_t { Nothing, Replaced, Refilled, Remade };

  std::vector<ObjectId> neededObjects() const;
  Treatment treatmentOf(ObjectId id) const;
  Treatment treatmentOfSurface(ObjectId id, const Surface& surface) const;
  Hash keyOf(ObjectId id, Treatment treatment) const;
  bool isPartOfCanvas(ObjectId id) const;
  Call translated(Call call) const;
  /// Gives whether it is new to the player.
  bool share(ObjectId id);
  void define(Writer& out, ObjectId id) const;
  void putBack(Writer& out, ObjectId id) const;
  Calls translated(Calls creations, Writer& out) const;

  Replay& replay_;
  Session& session_;
  const State& start_;
  State end_;
  std::map<ObjectId, FrameUse> used_;
  std::set<ObjectId> resized_;
  std::map<ObjectId, Treatment> treatments_;
  std::map<ObjectId, std::shared_ptr<PlayerObject>> objects_;
  std::vector<std::pair<Hash, std::shared_ptr<PlayerObject>>> made_;
};

}  // namespace framescope::webgl
