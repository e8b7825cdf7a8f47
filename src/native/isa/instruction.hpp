#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framescope::native {

enum class Unit { Vector, Transcendental, Scalar, Texture, Memory, Shared, Scratch, Export, Branch, Wait, Other };

/// As JSON has it, such as "transcendental".
std::string_view nameOf(Unit unit);

/// Work that only certain WGSL can give rise to.
// clang-format off
enum class Telltale {
  Sine, Cosine, Exponential, Logarithm, Root,
  Sample, SampleBias, SampleLevel, SampleGradient, SampleCompare, Gather, TexelLoad, TexelStore,
  BufferLoad, BufferStore, BufferAtomic, Output,
};
// clang-format on

struct Instruction {
  std::string text;
  /// The label that stands before it, or empty.
  std::string label;
  Unit unit = Unit::Other;
  std::optional<Telltale> telltale;
  /// The 32-bit constants among its operands.
  std::vector<uint32_t> literals;
  /// The instructions that must finish before this one goes on, by index.
  std::vector<uint32_t> waitsOn;
  /// The source lines that it may come from. One is a match, and none means that nothing is known.
  std::vector<uint32_t> lines;
};

struct AmdTraits {
  /// From RDNA on, stores have a counter of their own.
  bool rdna = true;
  /// Loads and stores that no line asked for may then look like those of a buffer.
  bool usesScratch = false;
  bool fetchesVertices = false;
};

/// Reads the listing of Mesa's AMD driver. Empty if it is no disassembly, as when that driver's LLVM lacks the chip.
std::vector<Instruction> readAmdListing(std::string_view text, AmdTraits traits);
/// Fills in Instruction::waitsOn, along every path through the code.
void findAmdWaits(std::vector<Instruction>& code, bool rdna);

/// Reads the listing of Mesa's Intel driver.
std::vector<Instruction> readIntelListing(std::string_view text);

/// The lines of a text, with runs of blanks made one space and none at the ends.
std::vector<std::string> squeezedLines(std::string_view text);
/// The value of each "0x…" in the text that fits 32 bits.
std::vector<uint32_t> hexadecimalsIn(std::string_view text);
bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes);

}  // namespace framescope::native
