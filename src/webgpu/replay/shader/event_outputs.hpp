#pragma once

#include <map>
#include <vector>

#include "frame/region.hpp"
#include "webgpu/replay/session.hpp"
#include "webgpu/rewrite/rerun.hpp"

namespace framescope::webgpu {

/// All that a draw or dispatch can write: its attachments, and its writable buffers and textures.
class EventOutputs {
 public:
  /// `shaders` tell what kind of number each buffer holds.
  EventOutputs(const Model& model, const Event& event, const Shaders& shaders);

  /// Their contents, in pieces, once the event has run with these shaders.
  std::vector<Bytes> read(Session& session, const Shaders& shaders) const;
  /// The same at the end of a stream, whose own reads are dropped.
  std::vector<Bytes> readAfter(Session& session, CallStream stream) const;
  /// Only those that differ.
  std::vector<OutputDifference> compare(const std::vector<Bytes>& before, const std::vector<Bytes>& after) const;

 private:
  struct Piece {
    ObjectId resource{};
    Value region;
  };

  /// How far apart two texels or words are; nothing where that has no meaning.
  std::optional<double> distance(const Piece& piece, const uint8_t* a, const uint8_t* b) const;

  const Model& model_;
  const Event& event_;
  std::vector<Piece> pieces_;
  /// Void for a buffer that holds several kinds.
  std::map<ObjectId, wgsl::TypeKind> numberKinds_;
};

}  // namespace framescope::webgpu
