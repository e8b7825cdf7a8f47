#include <algorithm>
#include <cstdlib>
#include <utility>

#include "native/isa/instruction.hpp"

namespace framescope::native {
namespace {

Unit amdUnitOf(std::string_view text) {
  if (startsWithAny(text, {"s_wait", "s_barrier"})) return Unit::Wait;
  if (startsWithAny(text, {"s_branch", "s_cbranch", "s_endpgm", "s_setpc"})) return Unit::Branch;
  if (startsWithAny(text, {"s_nop", "s_clause", "s_delay", "s_sendmsg", "s_inst_", "s_set"})) return Unit::Other;
  if (startsWithAny(text, {"s_load", "s_buffer_", "buffer_", "tbuffer_", "global_", "flat_"})) return Unit::Memory;
  if (startsWithAny(text, {"v_sin", "v_cos", "v_exp", "v_log", "v_sqrt", "v_rsq", "v_rcp"}))
    return Unit::Transcendental;
  if (startsWithAny(text, {"ds_", "lds_"})) return Unit::Shared;
  if (startsWithAny(text, {"exp ", "export "})) return Unit::Export;
  if (text.starts_with("image_")) return Unit::Texture;
  if (text.starts_with("scratch_")) return Unit::Scratch;
  if (text.starts_with("s_")) return Unit::Scalar;
  return text.starts_with("v_") ? Unit::Vector : Unit::Other;
}

std::optional<Telltale> amdTelltaleOf(std::string_view text, bool buffersAreThePages) {
  using enum Telltale;
  // The first that fits.
  constexpr std::pair<std::string_view, Telltale> kPrefixes[] = {{"v_sin", Sine},
                                                                 {"v_cos", Cosine},
                                                                 {"v_exp", Exponential},
                                                                 {"v_log", Logarithm},
                                                                 {"v_sqrt", Root},
                                                                 {"v_rsq", Root},
                                                                 {"image_sample_c", SampleCompare},
                                                                 {"image_sample_b", SampleBias},
                                                                 {"image_sample_l", SampleLevel},
                                                                 {"image_sample_d", SampleGradient},
                                                                 {"image_sample", Sample},
                                                                 {"image_gather", Gather},
                                                                 {"image_load", TexelLoad},
                                                                 {"image_msaa_load", TexelLoad},
                                                                 {"image_store", TexelStore},
                                                                 {"buffer_atomic", BufferAtomic},
                                                                 {"buffer_store", BufferStore},
                                                                 {"buffer_load", BufferLoad},
                                                                 {"s_buffer_load", BufferLoad},
                                                                 {"exp mrt", Output},
                                                                 {"exp pos", Output},
                                                                 {"exp param", Output}};
  for (const auto& [prefix, telltale] : kPrefixes) {
    if (!text.starts_with(prefix)) continue;
    if (!buffersAreThePages && (telltale == BufferLoad || telltale == BufferStore)) break;
    return telltale;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Instruction> readAmdListing(std::string_view text, AmdTraits traits) {
  constexpr std::string_view kRepeat = "(then repeated ";
  // A constant array is read like a buffer, from an address that this gives.
  const bool hasConstantData = text.find("s_getpc") != std::string_view::npos;
  const bool buffersAreThePages = !traits.usesScratch && !traits.fetchesVertices && !hasConstantData;
  if (text.find("logical preds") != std::string_view::npos) return {};

  std::vector<Instruction> code;
  std::string label;
  for (const std::string& line : squeezedLines(text)) {
    const size_t encoding = line.find(" ; ");
    if (line.starts_with("BB") && line.ends_with(':')) {
      label = line.substr(0, line.size() - 1);
    } else if (line.starts_with(kRepeat) && !code.empty()) {
      Instruction repeated = code.back();
      repeated.label.clear();
      code.insert(code.end(), std::strtoul(line.c_str() + kRepeat.size(), nullptr, 10), repeated);
    } else if (line.starts_with("s_code_end")) {
      break;
    } else if (encoding != std::string::npos) {
      const std::string words = line.substr(0, encoding);
      code.push_back({words, std::exchange(label, {}), amdUnitOf(words), amdTelltaleOf(words, buffersAreThePages),
                      hexadecimalsIn(words)});
    }
  }
  findAmdWaits(code, traits.rdna);
  return code;
}

}  // namespace framescope::native
