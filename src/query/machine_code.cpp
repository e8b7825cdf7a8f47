#include "query/machine_code.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"

namespace framescope::query {

LineCounts lineCountsOf(const frame::ShaderProfile& profile) {
  LineCounts counts{profile.event};
  for (const frame::StageProfile& stage : profile.stages) {
    counts.stages.push_back({std::string(stageName(stage.code.stage)), stage.code.sourceHash()});
    for (const shader::LineProfile& line : stage.costs.lines)
      counts.stages.back().executions[line.line] = line.executions.lanes;
  }
  return counts;
}

LineCounts readLineCounts(const std::filesystem::path& path) {
  try {
    const Json profile = Json::parse(readTextFile(path));
    LineCounts counts{profile.at("event").at("id")};
    for (const Json& stage : profile.at("stages")) {
      counts.stages.push_back({stage.at("stage"), stage.at("sourceHash")});
      for (const Json& line : stage.value("lines", Json::array()))
        counts.stages.back().executions[line.at("line")] = line.at("executions");
    }
    return counts;
  } catch (const Json::exception&) {
    throw inputError("{} is no line profile. `framescope shader --json` prints one", pathText(path));
  }
}

void addLineCounts(native::MachineCode& code, const LineCounts& counts) {
  for (const LineCounts::OfStage& counted : counts.stages) {
    bool matched = false;
    for (native::Executable& stage : code.stages) {
      if (stageName(stage.source.stage) != counted.stage || stage.sourceHash != counted.sourceHash) continue;
      matched = true;
      stage.lineExecutions = counted.executions;
    }
    if (!matched) throw inputError("the line profile is of another {} shader than this machine code", counted.stage);
  }
  if (counts.event != code.event) throw inputError("the line profile is of another event than {}", code.event);
}

results::Chips usableChips() {
  // The first is this machine's own.
  constexpr std::pair<const char*, const char*> kOffered[] = {{"", ""},
                                                              {"navi21", "Radeon RX 6800"},
                                                              {"navi31", "Radeon RX 7900"},
                                                              {"navi10", "Radeon RX 5700"},
                                                              {"vangogh", "Steam Deck"},
                                                              {"polaris10", "Radeon RX 580"},
                                                              {"tgl", "Iris Xe"},
                                                              {"dg2", "Arc A770"}};
  results::Chips usable;
  std::string cure;
  for (const auto& [arch, product] : kOffered) {
    try {
      const native::Driver driver(arch);
      usable.chips.push_back({arch, *arch ? fmt::format("{} ({})", product, arch) : driver.device()});
    } catch (const Error& error) {
      if (error.status() == ExitStatus::Interrupted) throw;
      if (cure.empty() && *arch) cure = error.what();
    }
  }
  if (usable.chips.empty()) throw inputError("{}", cure);
  return usable;
}

}  // namespace framescope::query
