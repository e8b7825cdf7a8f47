#include "shader/glsl/preprocessor.hpp"

#include <algorithm>
#include <utility>

#include "shader/glsl/macros.hpp"
#include "shader/words.hpp"

namespace framescope::glsl {
namespace {

/// Empty for an extension that has no part in shaders of that version.
std::string macroOf(const std::string& extension, int version) {
  if (extension == "WEBGL_multi_draw") return "GL_ANGLE_multi_draw";
  if (extension == "WEBGL_blend_func_extended") return "GL_EXT_blend_func_extended";
  if (version == 100) {
    if (extension == "WEBGL_draw_buffers") return "GL_EXT_draw_buffers";
    return hasWord("OES_standard_derivatives EXT_frag_depth EXT_shader_texture_lod", extension) ? "GL_" + extension
                                                                                                : "";
  }
  if (extension == "WEBGL_clip_cull_distance") return "GL_ANGLE_clip_cull_distance";
  if (extension.ends_with("base_vertex_base_instance")) return "GL_ANGLE_base_vertex_base_instance";
  constexpr std::string_view kOwnNames =
      "OVR_multiview2 OES_sample_variables OES_shader_multisample_interpolation EXT_conservative_depth "
      "NV_shader_noperspective_interpolation";
  return hasWord(kOwnNames, extension) ? "GL_" + extension : "";
}

class Preprocessor {
 public:
  Preprocessor(std::string_view source, const LineIndex& lines)
      : tokens_(tokensOf(source)), lines_(lines), macros_([this](uint32_t offset) { return lineAt(offset); }) {}

  Preprocessed run(const std::vector<std::string>& extensions) {
    if (tokens_.size() > 2 && tokens_[0].is("#") && tokens_[1].is("version") && tokens_[2].is("300"))
      result_.version = 300;
    for (const char* name : {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH"}) macros_.define(name, 1);
    macros_.define("__VERSION__", result_.version);
    macros_.define("__FILE__", 0);
    for (const std::string& extension : extensions) macros_.define(macroOf(extension, result_.version), 1);

    for (auto start = tokens_.begin(); start != tokens_.end();) {
      const auto end = std::find_if(start + 1, tokens_.end(), [](const Token& token) { return token.startsLine; });
      if (start->is("#")) {
        directive({start + 1, end}, {start->origin.begin, end[-1].origin.end});
      } else if (active()) {
        text_.insert(text_.end(), start, end);
      }
      start = end;
    }
    flush();
    if (!branches_.empty()) fail(branches_.back().place, "this has no #endif");
    return std::move(result_);
  }

 private:
  struct Branch {
    Range place;
    bool active = false;
    /// Whether no later branch of this #if may be taken.
    bool settled = false;
  };

  bool active() const { return branches_.empty() || branches_.back().active; }

  int64_t lineAt(uint32_t offset) const {
    const uint32_t line = lines_.lineOf(offset);
    const auto after = result_.lineDirectives.upper_bound(line);
    if (after == result_.lineDirectives.begin()) return line;
    return std::prev(after)->second.line + (line - std::prev(after)->first);
  }

  void flush() { std::ranges::move(macros_.expand(std::exchange(text_, {})), std::back_inserter(result_.tokens)); }

  bool holds(const std::string& name, Tokens rest, Range place) {
    if (!name.ends_with("def")) return evaluateCondition(macros_.expand(std::move(rest), true), place) != 0;
    if (rest.empty()) fail(place, "#{} needs a name", name);
    return macros_.has(rest[0].text) == (name == "ifdef");
  }

  void conditional(const std::string& name, Tokens rest, Range place) {
    constexpr size_t kMostNested = 256;
    if (name.starts_with("if")) {
      if (branches_.size() >= kMostNested) fail(place, "nested more than {} levels deep", kMostNested);
      branches_.push_back({place, false, !active()});
    }
    if (branches_.empty()) fail(place, "#{} has no #if", name);
    if (name == "endif") return branches_.pop_back();
    Branch& branch = branches_.back();
    branch.active = !branch.settled && (name == "else" || holds(name, std::move(rest), place));
    branch.settled = branch.settled || branch.active;
  }

  void line(Tokens rest, Range place) {
    rest = macros_.expand(std::move(rest));
    if (rest.empty() || rest.size() > 2) fail(place, "#line takes a line's number, and may take a source's");
    const int64_t before = result_.lineDirectives.empty() ? 0 : result_.lineDirectives.rbegin()->second.sourceNumber;
    const LineDirective given{evaluateCondition({rest[0]}, place),
                              rest.size() > 1 ? evaluateCondition({rest[1]}, place) : before};
    result_.lineDirectives[lines_.lineOf(place.end - 1) + 1] = given;
    macros_.define("__FILE__", given.sourceNumber);
  }

  void directive(Tokens rest, Range place) {
    if (rest.empty()) return;
    const std::string name = rest[0].text;
    rest.erase(rest.begin());
    // A macro's arguments may have an #if among them, so only what changes macros ends the text before it.
    if (hasWord("if ifdef ifndef elif else endif", name)) return conditional(name, std::move(rest), place);
    if (!active()) return;
    flush();
    if (name == "define") return macros_.define(rest, place);
    if (name == "undef") return macros_.undefine(rest.empty() ? "" : rest[0].text);
    if (name == "line") return line(std::move(rest), place);
    std::string text = "#" + name;
    for (const Token& token : rest) text += (token.afterSpace ? " " : "") + token.text;
    if (name == "error") fail(place, "{}", text);
    if (!hasWord("version extension pragma", name)) fail(place, "GLSL has no directive #{}", name);
    result_.header += text + "\n";
  }

  Tokens tokens_;
  const LineIndex& lines_;
  Macros macros_;
  std::vector<Branch> branches_;
  Tokens text_;
  Preprocessed result_;
};

}  // namespace

Preprocessed preprocess(std::string_view source, const LineIndex& lines, const std::vector<std::string>& extensions) {
  return Preprocessor(source, lines).run(extensions);
}

}  // namespace framescope::glsl
