// An AMD shader waits until a counter of unfinished operations has fallen to some number. Operations finish in order,
// so a wait for N depends on all but the last N that were begun.
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <unordered_map>

#include "native/isa/instruction.hpp"

namespace framescope::native {
namespace {

enum Counter : size_t { kVectorMemory, kStores, kLocalAndScalar, kExports, kCounterCount };

/// For each counter, the unfinished instructions. Bit N is set if on some path N others were begun after one.
using Unfinished = std::array<std::map<uint32_t, uint64_t>, kCounterCount>;

std::optional<Counter> counterOf(const Instruction& instruction, bool rdna) {
  const std::string_view text = instruction.text, name = text.substr(0, text.find(' '));
  if (startsWithAny(name, {"s_load", "s_buffer_load", "ds_"})) return kLocalAndScalar;
  if (instruction.unit == Unit::Export || name.starts_with("lds_")) return kExports;
  const bool atomic = name.find("_atomic") != std::string_view::npos;
  const bool store = name.find("_store") != std::string_view::npos;
  const bool memory = instruction.unit == Unit::Memory || instruction.unit == Unit::Scratch;
  if (instruction.unit != Unit::Texture && !(memory && (atomic || store || name.find("_load") != name.npos))) return {};
  const bool givesNothing = store || (atomic && text.find(" glc") == std::string_view::npos);
  return rdna && givesNothing ? kStores : kVectorMemory;
}

std::optional<uint32_t> limitOf(const std::string& text, Counter counter) {
  constexpr std::array<std::string_view, kCounterCount> kWords = {"vmcnt(", "s_waitcnt_vscnt null, ", "lgkmcnt(",
                                                                  "expcnt("};
  std::string_view word = kWords.at(counter);
  if (counter == kExports && text.starts_with("v_interp")) word = "wait_exp:";
  const size_t at = text.find(word);
  if (at == std::string::npos) return std::nullopt;
  return std::min<uint32_t>(std::strtoul(text.c_str() + at + word.size(), nullptr, 0), 63);
}

class WaitFinder {
 public:
  WaitFinder(std::vector<Instruction>& code, bool rdna) : code_(code), rdna_(rdna), found_(code.size()) {
    for (uint32_t index = 0; index < code.size(); ++index) {
      if (!code[index].label.empty()) labels_[code[index].label] = index;
    }
  }

  void run() {
    reach(0, {});
    while (!due_.empty()) walkBlock(due_.extract(due_.begin()).value());
    for (size_t index = 0; index < code_.size(); ++index) {
      code_[index].waitsOn.assign(found_[index].begin(), found_[index].end());
    }
  }

 private:
  void reach(uint32_t start, const Unfinished& arriving) {
    const auto [entry, isNew] = atStart_.try_emplace(start);
    const Unfinished before = entry->second;
    for (size_t counter = 0; counter < kCounterCount; ++counter) {
      for (const auto& [index, ages] : arriving.at(counter)) entry->second.at(counter)[index] |= ages;
    }
    if (isNew || entry->second != before) due_.insert(start);
  }

  void walkBlock(uint32_t start) {
    Unfinished state = atStart_[start];
    for (uint32_t index = start; index < code_.size(); ++index) {
      const std::string& text = code_[index].text;
      if (index > start && !code_[index].label.empty()) return reach(index, state);
      wait(index, state);
      begin(index, state);
      if (code_[index].unit != Unit::Branch) continue;
      const auto target = labels_.find(text.substr(text.rfind(' ') + 1));
      if (target != labels_.end()) reach(target->second, state);
      if (!text.starts_with("s_cbranch")) return;
    }
  }

  void wait(uint32_t index, Unfinished& state) {
    for (const Counter counter : {kVectorMemory, kStores, kLocalAndScalar, kExports}) {
      const auto limit = limitOf(code_[index].text, counter);
      if (!limit) continue;
      for (auto& [other, ages] : state.at(counter)) {
        if (ages >> *limit) found_[index].insert(other);
        ages &= (uint64_t{1} << *limit) - 1;
      }
      std::erase_if(state.at(counter), [](const auto& entry) { return entry.second == 0; });
    }
  }

  void begin(uint32_t index, Unfinished& state) const {
    const auto counter = counterOf(code_[index], rdna_);
    if (!counter) return;
    // Scalar loads finish in any order, so only a wait for 0 tells of them, and they tell nothing of others.
    const auto isScalar = [&](uint32_t which) { return code_[which].text.starts_with("s_"); };
    for (auto& [other, ages] : state.at(*counter)) {
      if (!isScalar(index) && !isScalar(other)) ages <<= 1;
    }
    // The counter holds at most 63, so older ones have finished.
    std::erase_if(state.at(*counter), [](const auto& entry) { return entry.second == 0; });
    state.at(*counter)[index] |= 1;
  }

  std::vector<Instruction>& code_;
  bool rdna_;
  std::vector<std::set<uint32_t>> found_;
  std::unordered_map<std::string, uint32_t> labels_;
  std::map<uint32_t, Unfinished> atStart_;
  std::set<uint32_t> due_;
};

}  // namespace

void findAmdWaits(std::vector<Instruction>& code, bool rdna) { WaitFinder(code, rdna).run(); }

}  // namespace framescope::native
