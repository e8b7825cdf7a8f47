#pragma once

#include <map>
#include <unordered_map>

#include "capture/origins.hpp"
#include "record/literals.hpp"

namespace framescope::record {

/// A script or a shader's file, as its author wrote it.
struct WrittenText {
  std::string url;
  std::string text;
  /// Whether shaders are in its literals, and not all of it.
  bool isScript = true;
  /// How many lines come before it in its page.
  uint32_t linesBefore = 0;

  std::vector<Literal> literals() const {
    return isScript ? literalsOf(text) : std::vector<Literal>{plainLiteral(text)};
  }
};

/// Finds where the lines of a shader were written, by their text and that of their neighbours. A line that two places
/// explain equally well, or that could be a coincidence, is not found.
class ShaderFinder {
 public:
  explicit ShaderFinder(std::vector<WrittenText> texts);

  /// By line, from 1.
  std::map<uint32_t, capture::StackFrame> find(std::string_view shader) const;

 private:
  /// A written line that is not blank. Those that follow each other in a literal do so here.
  struct Pattern {
    LiteralLine written;
    size_t text = 0;
    size_t length = 0;
    /// Whether it is the first or the last of a stretch, which anything may precede or follow.
    bool first = false;
    bool last = false;
  };
  struct Match;

  void add(size_t text, const Literal& literal);
  std::vector<Match> matchesOf(const std::string& line) const;
  static void joinRuns(std::vector<std::vector<Match>>& lines);
  const Pattern* bestOf(const std::vector<Match>& matches) const;

  std::vector<WrittenText> texts_;
  std::vector<Pattern> patterns_;
  /// By their whole text; and, where they may be only part of a line, by the start of their longest part.
  std::unordered_map<std::string, std::vector<size_t>> whole_;
  std::unordered_map<std::string, std::vector<size_t>> partial_;
};

}  // namespace framescope::record
