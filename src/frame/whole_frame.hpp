#pragma once

#include <memory>
#include <set>

#include "base/image.hpp"
#include "frame/region.hpp"
#include "frame/time_sample.hpp"

namespace framescope::frame {

class PreparedFrame;

/// All that a frame leaves for its user, its page and later frames.
struct FrameOutputs {
  struct Part {
    ObjectId resource{};
    /// How a texture's bytes go. Absent for a buffer.
    std::optional<Texture> layout;
    TextureRegion region;
    Bytes bytes;
  };
  /// The final target first, and then any other canvases.
  std::vector<Image> pictures;
  std::vector<Part> parts;
};

/// A frame with changes that runs as the page would run it: with no guards, and no inputs held fixed. It must not
/// outlive its Workbench.
class WholeFrame {
 public:
  virtual ~WholeFrame() = default;

  /// Whether every change found something to change.
  virtual bool applies() const = 0;
  /// Runs it within bounds, and says why it might not end without them. Ask before all else.
  virtual std::string overrun() = 0;
  /// With the `kept` resources, and all that the page reads during the frame. `emptied` textures start as zeros.
  virtual FrameOutputs outputs(const std::set<ObjectId>& kept, const std::set<ObjectId>& emptied) = 0;
  virtual std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) = 0;
};

}  // namespace framescope::frame
