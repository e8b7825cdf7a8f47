#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>

#include "frame/change.hpp"
#include "frame/event.hpp"
#include "frame/picture_change.hpp"
#include "frame/whole_frame.hpp"

namespace framescope::frame {

/// A frame that is on the GPU, to be run many times. It must not outlive its Backend.
class PreparedFrame {
 public:
  virtual ~PreparedFrame() = default;
  /// Which event each of a sample's intervals is of. Empty with no stamping.
  virtual const std::vector<Span>& spans() const = 0;
  /// Each run starts from the captured contents. With no stamping, `totalMs` is by the wall clock.
  virtual TimeSample run() = 0;
};

/// What a changed frame leaves for the page and its user, when it runs as a whole.
struct VariantLook {
  /// The loop or indirect call that reached its bound.
  std::string overrun;
  /// Why there is no picture, if the unchanged frame has one.
  std::string unseen;
  std::optional<Image> picture;
  std::optional<PictureChange> change;
};

/// A frame with changes made to it. It must not outlive its Workbench.
class ChangedFrame {
 public:
  virtual ~ChangedFrame() = default;
  /// Of every draw, and of the passes that are changed themselves.
  virtual const std::map<EventId, Effect>& effects() const = 0;
  virtual VariantLook look() = 0;
  /// The loop that reaches its bound in the form that is timed, in words; empty if none does. Ask before timing it.
  virtual std::string overrunWhenTimed() = 0;
  /// With guards, and with each pass's inputs as the unchanged frame made them.
  virtual std::unique_ptr<PreparedFrame> prepare(const TimingForm& form) = 0;
  /// What a draw's fragment shader runs, counted, over what it ran before. Nothing if that cannot be counted.
  virtual std::optional<double> workRatio(EventId draw) = 0;
};

/// The one way to run a frame with changes: within bounds taken from the unchanged frame, so that it ends.
class Workbench {
 public:
  virtual ~Workbench() = default;
  /// Of the unchanged frame. Absent if it draws no colour.
  virtual const std::optional<Image>& picture() const = 0;
  /// Why the loops have no guards; empty if they have, or need none.
  virtual const std::string& unguarded() const = 0;
  /// The draws whose inputs a change to an earlier pass can spoil even when they are timed.
  virtual const std::set<EventId>& exposed() const = 0;
  /// Whether a change to textures or bandwidth may also change what the draw's fragment shader runs.
  virtual bool mayChangeWork(const Event& draw, Probes probes) = 0;
  /// With no changes, this gives the baseline to time others against. Throws Error(BadInput) for one that is not valid.
  virtual std::unique_ptr<ChangedFrame> apply(const std::vector<Change>& changes) = 0;
  /// The same for changes that are meant to be shipped, which may be tunings.
  virtual std::unique_ptr<WholeFrame> applyWhole(const std::vector<Change>& changes) = 0;
};

}  // namespace framescope::frame
