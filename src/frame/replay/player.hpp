#pragma once

#include <chrono>
#include <functional>
#include <span>

#include "browser/adapter.hpp"
#include "frame/names.hpp"
#include "frame/replay_error.hpp"

namespace framescope::frame {

/// Makes one API's calls, and decides nothing. That API's Session is the way to use it.
class Player {
 public:
  enum class ProgramId : uint32_t {};
  using ReadHandler = std::function<void(Bytes)>;

  virtual ~Player() = default;

  virtual const browser::AdapterInfo& adapter() const = 0;
  /// Makes the calls now. The objects that they make last until they are released.
  virtual void execute(std::span<const Call> calls) = 0;
  /// Keeps the calls, to be run many times.
  virtual ProgramId load(std::span<const Call> calls) = 0;
  /// Runs programs in turn, each once the GPU is done with the one before, and hands over what their `read` steps
  /// read. Gives the last one's wall-clock milliseconds, from its first call on the queue until the GPU was done.
  virtual double run(std::span<const ProgramId> programs, const ReadHandler& onRead) = 0;
  /// The same with no wait between the programs, so that the GPU has the next one at hand.
  virtual void runTogether(std::span<const ProgramId> programs, const ReadHandler& onRead) { run(programs, onRead); }
  /// From now on, a wait for the GPU that lasts so long throws Error(BrowserFailed).
  virtual void limitWaits(std::chrono::milliseconds limit) = 0;
  /// Ends whatever the GPU is stuck in. All objects and programs are gone afterwards; releasing them does no harm.
  virtual void restart() = 0;
  /// These never throw.
  virtual void release(ObjectId object) = 0;
  virtual void release(ProgramId program) = 0;
};

}  // namespace framescope::frame
