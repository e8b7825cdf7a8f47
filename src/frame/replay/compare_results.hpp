#pragma once

#include <map>

#include "frame/replay/player.hpp"
#include "frame/resources.hpp"
#include "frame/verification.hpp"

namespace framescope::frame {

/// Runs the frame, and hands over what it leaves in the place of each result, in order.
using RunWithReads = std::function<void(const Player::ReadHandler&)>;
/// The texture by whose layout a result's bytes go. Null for a buffer.
using TextureOf = std::function<const Texture*(const Call& result)>;

/// `lastWrites` has the index of the last call that writes each resource.
Verification compareResults(const std::vector<const Call*>& results, const RunWithReads& replay,
                            const TextureOf& textureOf, std::map<ObjectId, uint32_t> lastWrites);

}  // namespace framescope::frame
