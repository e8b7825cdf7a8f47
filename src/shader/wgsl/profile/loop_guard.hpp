#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shader/wgsl/module.hpp"
#include "shader/wgsl/profile/cut.hpp"

// A loop that ends on data may never end once the data or the shader has been changed. A guard counts a loop's rounds
// within one call of its function, and leaves the loop at a limit.
namespace framescope::wgsl {

struct Loop {
  const Decl* function = nullptr;
  const Stmt* stmt = nullptr;
  /// Whether data has a say in how many rounds it runs.
  bool open = false;
};

/// All of a module's, in the order of the source.
std::vector<Loop> loopsOf(const Module& module);

/// The most rounds for each of loopsOf(); 0 leaves a loop unguarded.
using LoopLimits = std::vector<uint32_t>;

/// A limit that only serves to have a loop watched.
inline constexpr uint32_t kNoLoopLimit = 1U << 31;

/// The same limit for each open loop that an entry point can run. Empty if there is none.
LoopLimits limitsForOpenLoops(const Module& module, const EntryPoint& entry, uint32_t limit);

/// A watched loop tells only the last rung that it passed, the powers of four from 16 on, since telling is slow. The
/// limit for a loop that got so far, or to none (0), is at least twice what it needed.
uint32_t limitAbove(uint32_t rung);

/// A statement in a guarded shader that runs only when a loop has run so many rounds.
struct LoopMark {
  size_t loop = 0;
  uint32_t rounds = 0;
  uint32_t offset = 0;
};

struct LoopWatch {
  /// Adds a mark for each rung, for a counting shader to count. Every limit has its mark anyway.
  bool marksRungs = false;
  /// Where set, a storage buffer there in group 0 gets the highest rung or limit that each loop has passed, in one word
  /// for each loop from `firstWord` on. A vertex shader cannot do this.
  std::optional<uint32_t> binding;
  uint32_t firstWord = 0;
};

struct GuardedShader {
  /// Lines keep their numbers.
  std::string source;
  std::vector<Range> guards;
  std::vector<LoopMark> marks;
};

GuardedShader guardLoops(const Module& module, std::span<const uint32_t> limits, const LoopWatch& watch = {});

struct GuardedCut : CutShader {
  std::vector<Range> guards;
  std::vector<LoopMark> marks;
};

/// Guards the loops that are left when `stmt` is cut out of `module`, whose `limits` these are.
GuardedCut guardCut(const Module& module, const Stmt& stmt, const CutShader& cut, std::span<const uint32_t> limits);

/// Whether data can change which of an entry point's statements run, or how often.
bool branchesOnData(const Module& module, const EntryPoint& entry);

}  // namespace framescope::wgsl
