#pragma once

#include <set>

#include "webgpu/model/access.hpp"
#include "webgpu/model/texture_uses.hpp"

namespace framescope::webgpu {

/// The work that reads, however indirectly, a texture or what a render pass made, and so what an experiment may spoil.
struct Reach {
  std::set<EventId> dispatches;
  /// The draws and dispatches whose indirect arguments are such data, and the draws whose vertex stage reads some.
  std::set<EventId> indirect;
  std::set<EventId> vertices;
};

/// Keeps an experiment on one pass from reaching the draws of later ones. Whatever a render pass reads that an earlier
/// pass could have spoiled is recorded once from the unchanged frame, and every variant then reads that record.
/// The dispatches within reach are left out: they are not timed, and only those records need what they make.
class FixedInputs {
 public:
  /// The model must outlive this. Draws that would take the records past `mostBytes` are left exposed.
  FixedInputs(const Model& model, ShaderUses& shaders, const std::map<ObjectId, TextureUse>& textures,
              uint64_t mostBytes = uint64_t{1} << 30);

  bool empty() const { return records_.empty(); }
  /// The draws whose inputs an experiment can still spoil.
  const std::set<EventId>& exposed() const { return exposed_; }

  const Reach& reach() const { return reach_; }

  /// The unchanged frame, which then reads the records. Give each read to take(), in order.
  CallStream recordingStream() const;
  void take(Bytes read);

  /// `stream` is the model's, or a variant of it that keeps its objects' ids and its events.
  CallStream apply(CallStream stream) const;

 private:
  struct Record {
    ObjectId resource;
    ObjectId copy;
    /// The first pass that reads it.
    EventId pass;
    /// Textures that are only sampled are bound in place of the original, which a variant may have made smaller.
    /// Everything else is copied back into it.
    bool rebound;
  };

  void noteInput(const Event& draw, const Access& access, uint32_t version, bool rebound);
  void noteReach(const Event& work, ShaderUses& shaders, const std::map<ObjectId, uint32_t>& spoilable);

  const Model& model_;
  uint64_t bytesLeft_;
  uint32_t lastId_;
  std::map<std::pair<ObjectId, uint32_t>, Record> records_;
  std::map<EventId, std::map<ObjectId, const Record*>> inputs_;
  std::set<EventId> exposed_;
  Reach reach_;
  Calls copies_;
  Calls reads_;
  Calls contents_;
};

}  // namespace framescope::webgpu
