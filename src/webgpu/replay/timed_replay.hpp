#pragma once

#include <optional>

#include "webgpu/replay/session.hpp"
#include "webgpu/rewrite/timestamps.hpp"

namespace framescope::webgpu {

/// The finest way in which this adapter can time draws and dispatches. Nothing if it has no timestamps.
std::optional<Stamping> finestStamping(const browser::AdapterInfo& adapter);

/// A stream with timestamps in it, ready to be run many times.
class TimedReplay final : public PreparedFrame {
 public:
  TimedReplay(Session& session, CallStream stream, Stamping stamping, double work = 1);

  const std::vector<Span>& spans() const override { return spans_; }
  TimeSample run() override;
  Replay& replay() { return replay_; }
  /// What the reads of one of its runs come to.
  TimeSample sampleFrom(const std::vector<Bytes>& reads);

 private:
  TimedReplay(Session& session, StampedStream stamped, double work);

  /// With one for each round of a repeated pass, and with only the first of those.
  std::vector<Span> rounds_;
  std::vector<Span> spans_;
  uint32_t timestamps_;
  Replay replay_;
  Session& session_;
};

std::unique_ptr<PreparedFrame> prepareAs(const TimingForm& form, Session& session, CallStream stream);

}  // namespace framescope::webgpu
