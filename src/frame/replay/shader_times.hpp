#pragma once

#include <cmath>

#include "base/deadline.hpp"
#include "frame/replay_error.hpp"
#include "frame/revision.hpp"
#include "frame/shader_profile.hpp"
#include "frame/time_sample.hpp"

// What the times of a shader's variants say, in any language.
namespace framescope::frame {

struct InterleavedTimes {
  /// For each round, each variant's milliseconds. Empty if the adapter has no timestamps.
  std::vector<std::vector<double>> rounds;
  double clockStepMs = 0;
  /// The variants that ran past the limit, with the reason. Their times are NaN.
  std::map<size_t, std::string> givenUp;

  /// Of a figure that is worked out within each round. Nothing if too few rounds give a finite one.
  template <typename Figure>
  std::optional<stats::Estimate> estimate(const Figure& figure) const {
    std::vector<double> samples;
    for (const std::vector<double>& round : rounds) {
      if (const double sample = figure(round); std::isfinite(sample)) samples.push_back(sample);
    }
    return samples.size() >= stats::kLeastCount ? std::optional(stats::estimate(samples)) : std::nullopt;
  }

  /// Whether to go on, after so many rounds have been tried.
  bool wantsMore(size_t tried, const Deadline& deadline) const;
  /// Whether so many milliseconds are too few for this clock.
  bool tooShort(double ms) const { return ms < std::max(10 * clockStepMs, kLeastOwnMs); }
};

/// Where a stage's runs stand among the variants that are timed.
struct StageRuns {
  size_t whole = 0;
  std::optional<size_t> emptied;
  /// The whole, with the guards that the cuts have.
  std::optional<size_t> guarded;
  /// One for each check.
  std::vector<std::optional<size_t>> cuts;
};

/// A loop that reached its limit.
struct LoopOverrun {
  uint32_t line = 0;
  uint32_t rounds = 0;

  /// `whose` follows the line's number.
  std::string text(std::string_view whose = "") const;
  Error inEdit(shader::Stage stage) const;
};

/// The message if a step fails in a way that leaves the player good.
template <typename Step>
std::string failureOf(const Step& step) {
  try {
    step();
    return "";
  } catch (const ReplayTimeout& error) {
    return fmt::format("the changed shader was given up: {}", error.what());
  } catch (const ReplayError& error) {
    return fmt::format("the browser refused the changed shader: {}", error.what());
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BadInput) throw;
    return error.what();
  }
}

/// Throws Error(BadInput) unless a cut left the rest of the shader's cost alone. `cost` has the region's added back.
void refuseSideEffects(const shader::StageCosts& whole, double cost);

/// The first variant is the event as it is. `reason` is why there are no times, if that is known already.
void addTimes(ShaderProfile& profile, std::map<shader::Stage, StageRuns>& runs, const InterleavedTimes& times,
              std::string reason);
/// The variants are the original and the edit.
void addTimes(RevisionResult& result, EventId event, const InterleavedTimes& times);

}  // namespace framescope::frame
