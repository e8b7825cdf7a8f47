#pragma once

#include <map>

#include "frame/open_capture.hpp"
#include "measure/timing.hpp"
#include "shader/rewrites/rewrite.hpp"

namespace framescope::optimize {

/// By the hash of a shader's text.
using ShaderEdits = std::map<std::string, shader::TextEdits>;

/// A change to one call in the page's script, for the patch.
struct ScriptEdit {
  enum class Kind { CullBack, BlendOff, DepthDiscard, Regroup };
  Kind kind = Kind::CullBack;
  const capture::StackFrame* place = nullptr;
  frame::Regroup regroup{};
};

struct Option {
  std::string text;
  ShaderEdits edits;
  /// What the edits copy, which must stand in the user's file as it does in the shader.
  std::vector<std::pair<std::string, shader::Range>> copied;
  /// With the events of the first frame.
  std::optional<frame::Change> change;
  /// All that `change` takes in the page's script. Empty if that is not known.
  std::vector<ScriptEdit> scriptEdits;
  /// What the user must do beyond any patch.
  std::string needs;
};

/// One thing to try, in one or more strengths.
struct Candidate {
  std::string kind;
  /// The share of the frame that it might save.
  double promise = 0;
  /// The mildest first.
  std::vector<Option> options;
  /// The passes whose time it changes. Empty for any.
  std::set<EventId> passes;
  /// Such as "the fragment shader of sky".
  std::string where;
  std::optional<results::Source> source;
  /// How to make it, where no patch can.
  std::string how;
  bool alwaysSame = false;
};

/// The option that is taken of each chosen candidate, both by index.
using Choice = std::map<size_t, size_t>;

/// A frame's shaders, with the edits that are made to them.
class ShaderTexts {
 public:
  struct Stage {
    shader::StageCode code;
    /// Null if it cannot be read.
    std::shared_ptr<const shader::outline::Program> program;
    std::vector<const frame::Event*> events;
  };

  explicit ShaderTexts(const frame::Model& model);

  /// By hash and entry point.
  const std::map<std::pair<std::string, std::string>, Stage>& stages() const { return stages_; }
  const Stage& stageOf(const shader::StageCode& code) const;
  /// With what must go with them. Nothing if a shader is then no longer valid.
  std::optional<ShaderEdits> completed(ShaderEdits edits) const;
  const std::string& sourceOf(const std::string& hash) const {
    return stages_.lower_bound({hash, ""})->second.code.source;
  }

 private:
  const frame::Model& model_;
  std::map<std::pair<std::string, std::string>, Stage> stages_;
};

/// What candidates are proposed from.
struct Profile {
  const frame::OpenCapture& capture;
  const measure::Timing& timing;
  const ShaderTexts& shaders;
  /// The passes whose results nothing reads, and the events whose results differ from run to run.
  std::set<EventId> unread;
  std::set<EventId> unrepeatable;
  const frame::Model& model = capture.model();

  /// Of all the captured frames.
  double shareOf(const frame::Event& event) const;
  bool isWorthChanging(const frame::Event& event) const {
    return !unread.contains(event.pass ? event.pass : event.id) && !unrepeatable.contains(event.id);
  }
};

/// A change that cannot save this share of the frame is not tried, and one that does not is dropped.
inline constexpr double kLeastGain = 0.015;

std::vector<Candidate> shaderCandidates(const Profile& profile);
std::vector<Candidate> frameCandidates(const Profile& profile);
/// The edits under which no uniform of a fragment shader hides anything by being zero.
ShaderEdits zeroUniformsRaised(const ShaderTexts& shaders);

/// Whether both cannot be made at once.
bool conflict(const Option& one, const Option& other);

}  // namespace framescope::optimize
