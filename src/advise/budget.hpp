#pragma once

#include <string>
#include <vector>

#include "frame/model.hpp"

namespace framescope::advise {

struct Limit {
  enum class Unit { Milliseconds, Count, Bytes };
  /// What a WebGPU page's figure comes from. A WebGL page has only a watch.
  enum class Needs { Capture, Timing, Workload, Watch };

  /// As in the file, such as "draws". docs/compare.md lists them.
  std::string key;
  Unit unit = Unit::Count;
  Needs needs = Needs::Capture;
  /// The kind of finding that explains an excess, if there is one.
  std::string_view finding;
  /// Under "passMs", the pass or debug group.
  std::string name;
  double most = 0;

  /// Whether other programs on the machine can add to it.
  bool isNoisy() const { return unit == Unit::Milliseconds || key == "hitches"; }
};

/// One for each key, with no name and no limit.
const std::vector<Limit>& knownLimits();

/// The outermost passes and debug groups of that name.
std::vector<EventId> scopesNamed(const frame::Model& model, std::string_view name);

struct Budget {
  std::vector<Limit> limits;

  /// Throws Error(BadInput), naming `fileName`, on anything that is not a known limit with a valid value.
  static Budget parse(std::string_view text, std::string_view fileName);
  /// Throws Error(BadInput) if a limit names a pass that the capture lacks.
  void checkNames(const frame::Model& model) const;
  bool needs(Limit::Needs what) const;
  /// As a file has it. It leaves out the limits of passes.
  std::string text() const;
  static std::string keysText();
};

}  // namespace framescope::advise
