#include <cstdlib>
#include <map>
#include <utility>

#include "native/isa/instruction.hpp"

namespace framescope::native {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

Unit intelUnitOf(std::string_view text) {
  // A predicate, such as "(+f0.0)", comes before the name.
  if (text.starts_with('(')) text.remove_prefix(text.find(' ') + 1);
  if (text.starts_with("send")) {
    if (holds(text, " sampler ") || holds(text, " typed ") || holds(text, " tgm ")) return Unit::Texture;
    if (holds(text, " render ") || holds(text, " urb ")) return Unit::Export;
    return holds(text, " gateway ") || holds(text, " thread_spawner ") ? Unit::Other : Unit::Memory;
  }
  if (startsWithAny(text, {"sync", "wait"})) return Unit::Wait;
  if (startsWithAny(text, {"if(", "else(", "endif(", "while(", "break(", "cont(", "halt(", "jmpi("}))
    return Unit::Branch;
  if (text.starts_with("nop")) return Unit::Other;
  return text.starts_with("math") ? Unit::Transcendental : Unit::Vector;
}

std::optional<Telltale> intelTelltaleOf(std::string_view text) {
  using enum Telltale;
  // The first that fits.
  constexpr std::pair<std::string_view, Telltale> kParts[] = {{"math sin", Sine},
                                                              {"math cos", Cosine},
                                                              {"math exp", Exponential},
                                                              {"math pow", Exponential},
                                                              {"math log", Logarithm},
                                                              {"math sqrt", Root},
                                                              {"math rsq", Root},
                                                              {"_c SIMD", SampleCompare},
                                                              {"MsgDesc: sample_c", SampleCompare},
                                                              {"MsgDesc: sample_b", SampleBias},
                                                              {"MsgDesc: sample_l", SampleLevel},
                                                              {"MsgDesc: sample_d", SampleGradient},
                                                              {"MsgDesc: sample ", Sample},
                                                              {"sampler MsgDesc: ld_lz", TexelLoad},
                                                              {"RT write", Output}};
  if (holds(text, "MsgDesc: gather4")) return Gather;
  for (const auto& [part, telltale] : kParts) {
    if (holds(text, part)) return telltale;
  }
  return std::nullopt;
}

/// From Xe on, a slow instruction takes a token, "$3", and others wait for it with "$3.dst" or "$3.src".
void findIntelWaits(std::vector<Instruction>& code) {
  std::map<unsigned long, uint32_t> holders;
  for (uint32_t index = 0; index < code.size(); ++index) {
    const size_t at = code[index].text.rfind('$');
    if (at == std::string::npos) continue;
    char* end = nullptr;
    const unsigned long token = std::strtoul(code[index].text.c_str() + at + 1, &end, 10);
    if (*end != '.') {
      holders[token] = index;
    } else if (holders.contains(token)) {
      code[index].waitsOn.push_back(holders[token]);
    }
  }
}

}  // namespace

std::vector<Instruction> readIntelListing(std::string_view text) {
  std::vector<Instruction> code;
  std::string label, words;
  for (const std::string& line : squeezedLines(text)) {
    if (line.starts_with("LABEL") && line.ends_with(':')) label = line.substr(0, line.size() - 1);
    // A send takes two lines.
    if (words.empty() && !holds(line, "send") && !line.ends_with("};")) continue;
    words += (words.empty() ? "" : " ") + line;
    if (!words.ends_with(';')) continue;
    words.pop_back();
    const Unit unit = intelUnitOf(words);
    code.push_back({words, std::exchange(label, {}), unit, intelTelltaleOf(words),
                    unit == Unit::Vector ? hexadecimalsIn(words) : std::vector<uint32_t>()});
    words.clear();
  }
  findIntelWaits(code);
  return code;
}

}  // namespace framescope::native
