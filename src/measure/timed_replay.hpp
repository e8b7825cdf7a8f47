#pragma once

#include <optional>

#include "measure/session.hpp"
#include "measure/time_sample.hpp"

namespace framescope::measure {

/// The finest way in which this adapter can time draws and dispatches. Nothing if it has no timestamps.
std::optional<webgpu::Stamping> finestStamping(const browser::AdapterInfo& adapter);

/// A stream with timestamps in it, ready to be run many times.
class TimedReplay {
 public:
  TimedReplay(Session& session, CallStream stream, webgpu::Stamping stamping, double work = 1);

  /// Which event each of a sample's intervals is of.
  const std::vector<webgpu::Span>& spans() const { return spans_; }
  TimeSample run();

 private:
  TimedReplay(Session& session, webgpu::StampedStream stamped, double work);

  /// With one for each round of a repeated pass, and with only the first of those.
  std::vector<webgpu::Span> rounds_;
  std::vector<webgpu::Span> spans_;
  uint32_t timestamps_;
  Replay replay_;
  Session& session_;
};

}  // namespace framescope::measure
