#pragma once

#include "webgpu/rewrite/experiments/experiment.hpp"
#include "webgpu/rewrite/stream_editor.hpp"

namespace framescope::webgpu {

/// Textures that can only be changed together, such as the attachments of one pass.
class TargetGroups {
 public:
  explicit TargetGroups(const Subject& subject) : subject_(subject) {}

  void link(ObjectId one, ObjectId other);
  /// Links the two ends of every copy between textures.
  void linkCopies();
  /// Links the attachments of each pass, and optionally what they resolve to.
  void linkAttachments(bool withResolves);

  /// Call these after all linking. `reason` follows the texture's name; an empty one blocks nothing.
  void block(ObjectId texture, std::string_view reason);
  /// Empty if the texture's group can be changed.
  std::string obstacle(ObjectId texture) const;
  /// Whether it is drawn to or linked to one that is, and is not blocked.
  bool changes(ObjectId texture) const;

 private:
  ObjectId root(ObjectId texture) const;

  const Subject& subject_;
  std::map<ObjectId, ObjectId> parents_;
  std::map<ObjectId, std::string> obstacles_;
};

/// Why a texture cannot be given another size or format, to follow its name. Empty if it can.
std::string_view obstacleToRemaking(const TextureUse& use);

/// Removes the copies that hand a changed texture to the page, since its bytes no longer fit the buffer.
void dropReadbacks(const Subject& subject, const TargetGroups& groups, StreamEditor& editor);

/// What a pass shows its result in: its first attachment, or what that resolves to.
std::string nameOfTarget(const Subject& subject, const Attachment& attachment);

/// Gives every draw the effect that its pass has.
void shareWithDraws(const Subject& subject, Variant& variant);

}  // namespace framescope::webgpu
