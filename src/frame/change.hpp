#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/json_fwd.hpp"
#include "frame/names.hpp"
#include "shader/stage.hpp"

namespace framescope::frame {

/// Which cost an experiment takes away, or adds to.
enum class Probes { Rasterisation, Resolution, Bandwidth, Textures, Shading };

/// A kind of change that needs no parameters. The analysis makes each of them everywhere.
struct Experiment {
  std::string_view name;
  Probes probes;
  /// The change in words, with {} for what it was made to. Empty for one that only diagnoses.
  std::string_view advice;

  /// Evidence shows what a draw spends its time on, and is nothing to ship. Better changes pixels for the better.
  enum class Standing { Advice, Evidence, Better } standing = Standing::Advice;
};

inline constexpr const char* kShaderChange = "shader";

struct ShaderEdit {
  std::vector<shader::Stage> stages;
  std::string source;
  /// What messages call the text, such as its file's name.
  std::string name;

  /// An event's stages with this text in place.
  std::vector<shader::StageCode> appliedTo(std::vector<shader::StageCode> original) const;
  friend bool operator==(const ShaderEdit&, const ShaderEdit&) = default;
};

/// The kinds of change that only the optimiser makes. The first two have parameters, and all but the first a target.
namespace tuning {
inline constexpr const char *kSource = "source", *kDispatchSize = "dispatch-size", *kUnreadPass = "unread-pass",
                            *kStoreDiscard = "store-discard", *kLoadClear = "load-clear", *kCullBack = "cull-back",
                            *kFrontToBack = "front-to-back";
}
bool isTuning(std::string_view kind);

/// Another text for a shader, wherever it is used.
struct SourceSwap {
  /// As shader::StageCode::sourceHash gives it.
  std::string hash;
  std::string source;

  friend bool operator==(const SourceSwap&, const SourceSwap&) = default;
};

/// The workgroup size before and after, for dispatches that are to run as many invocations as before.
struct Regroup {
  std::array<uint32_t, 3> from;
  std::array<uint32_t, 3> to;

  friend bool operator==(const Regroup&, const Regroup&) = default;
};

/// A rewrite of a frame, as data. A list of them applies in order, each to what the one before it left.
struct Change {
  /// An experiment's name, kShaderChange, or a tuning.
  std::string kind;
  /// The draws or dispatches to change. Empty for everywhere. A change to render targets also reaches all the draws
  /// that share them.
  std::set<EventId> target;
  std::variant<std::monostate, ShaderEdit, SourceSwap, Regroup> parameters;

  friend bool operator==(const Change&, const Change&) = default;
};

/// What a change did to a draw or a pass.
struct Effect {
  bool applies = false;
  /// If it applies, what was changed, such as "'grass'", where that needs saying. If not, why not.
  std::string text;

  static Effect on(std::string what = {}) { return {true, std::move(what)}; }
  static Effect skipped(std::string reason) { return {false, std::move(reason)}; }
};

/// Throws Error(BadInput) unless the kind is known, and has the target and parameters that it needs.
void checkChange(const Change& change, std::span<const Experiment> experiments);

/// Such as "blend-off everywhere" or "shader (fragment) in events 3, 7".
std::string changeText(const Change& change);

Json changesJson(std::span<const Change> changes);
/// The reverse. Throws Error(BadInput), and says which change is wrong and how.
std::vector<Change> readChanges(const Json& json, std::span<const Experiment> experiments);

}  // namespace framescope::frame
