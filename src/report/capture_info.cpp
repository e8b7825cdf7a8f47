#include "report/capture_info.hpp"

#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "frame/sources.hpp"

namespace framescope::report {

std::string infoText(const results::Info& info) {
  constexpr size_t kResourcesListed = 8;
  std::string text;
  const auto row = [&](std::string_view name, const std::string& value) {
    text += fmt::format("{} {}\n", styled(padToWidth(name, 8), Style::Dim), printable(value));
  };
  const results::Counts& counts = info.counts;
  row("page", info.url);
  row("browser", fmt::format("{} on {}", info.browser, info.adapter.name));
  const results::Conditions& how = info.conditions;
  row("run at",
      fmt::format("{}x{}, scale {}{}{}{}{}", how.width, how.height, how.scale,
                  how.cpuSlowdown == 1 ? "" : fmt::format(", {} times slower", how.cpuSlowdown),
                  how.deterministic ? ", deterministic" : "", how.storageState ? ", with a storage state" : "",
                  how.steps.empty() ? "" : ", after " + counted(how.steps.size(), "step")));
  row("frames", fmt::format("{}, from frame {}{}", info.frames, info.firstFrame, info.complete ? "" : " (incomplete)"));
  row("work", fmt::format("{}, {}, {} and {}, in {}", counted(counts.passes, "pass"), counted(counts.draws, "draw"),
                          counted(counts.dispatches, "dispatch"), counted(counts.copies, "copy"),
                          counted(counts.submits, "submit")));
  row("uploads", fmt::format("{} in {}", sizeText(counts.uploadBytes), counted(counts.uploads, "call")));
  row("memory", fmt::format("{}: {} of textures and {} of buffers", sizeText(info.memory.totalBytes),
                            sizeText(info.memory.textureBytes), sizeText(info.memory.bufferBytes)));
  for (size_t index = 0; index < std::min(info.resources.size(), kResourcesListed); ++index) {
    const auto& [id, kind, label, bytes, description, used, source] = info.resources[index];
    row("", fmt::format("{:>10}  #{} {}{}{}{}", sizeText(bytes), id, label.empty() ? "" : "'" + label + "' ",
                        description, used ? "" : " (not used)", source ? "  " + frame::fileAndLine(*source) : ""));
  }
  if (info.resources.size() > kResourcesListed)
    row("", fmt::format("and {} more, which --json lists", info.resources.size() - kResourcesListed));
  for (const std::string& note : info.notes) {
    // The browser's messages run over several lines.
    std::istringstream lines(printableLines(note));
    std::string_view name = "note";
    for (std::string line; std::getline(lines, line);) {
      if (!line.empty()) row(std::exchange(name, ""), line);
    }
  }
  return text;
}

std::string capturedText(const results::Captured& captured) {
  const results::Info& info = captured.info;
  return fmt::format("Wrote {} ({}): {} from frame {}, with {}, {} and {}.\n", printable(captured.file),
                     sizeText(captured.fileBytes), counted(info.frames, "frame"), info.firstFrame,
                     counted(info.counts.passes, "pass"), counted(info.counts.draws, "draw"),
                     counted(info.counts.dispatches, "dispatch"));
}

}  // namespace framescope::report
