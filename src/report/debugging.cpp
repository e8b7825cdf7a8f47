#include "report/debugging.hpp"

#include <algorithm>

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "shader/source.hpp"

namespace framescope::report {
namespace {

/// An integer in full, and a float as briefly as reads back the same.
std::string tupleText(const std::vector<double>& numbers) {
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const double each : numbers)
    parts.push_back(static_cast<float>(each) == each ? fmt::format("{}", static_cast<float>(each))
                                                     : fmt::format("{}", each));
  return parts.size() == 1 ? parts[0] : fmt::format("({})", fmt::join(parts, ", "));
}

}  // namespace

std::string meshText(const results::DrawnMesh& mesh) {
  std::string text = fmt::format("Event {}, {}: {} as {}, in {}.\n", mesh.event.id, printable(mesh.event.name),
                                 counted(mesh.vertices, "vertex"), mesh.topology, counted(mesh.instances, "instance"));
  text +=
      mesh.invisible ? fmt::format("It changes no pixel. {}\n", mesh.why) : "Some of its fragments pass every test.\n";
  for (const std::string& line : mesh.evidence) text += "  " + printable(line) + "\n";
  const size_t rows = mesh.attributes.at(0).values.size();
  for (size_t row = 0; row < rows; ++row) {
    const double index = mesh.indices[mesh.first + row];
    text += fmt::format("\nVertex {}, {}\n", mesh.first + row,
                        index < 0 ? "where the strip starts again" : fmt::format("index {}", index));
    for (const bool output : {false, true}) {
      for (const results::MeshAttribute& each : mesh.attributes) {
        if (each.output == output && index >= 0)
          text += fmt::format("  {:<3} {} = {}\n", output ? "out" : "in", printable(each.name),
                              tupleText(each.values[row].values));
      }
    }
  }
  if (mesh.first + rows < mesh.positions.size())
    text += fmt::format("\n--from {} gives the next.\n", mesh.first + rows);
  return text;
}

std::string traceText(const results::ShaderTrace& trace) {
  constexpr size_t kCodeWidth = 60;
  const shader::LineIndex lines(trace.source);
  std::string text =
      fmt::format("The {} shader of event {}, {}: {}{}.\n", trace.stage, trace.event.id, printable(trace.event.name),
                  counted(trace.total, "step"), trace.discarded ? ", up to a discard" : "");
  if (trace.firstNotFinite)
    text += fmt::format("Step {} is the first with a NaN or an infinity.\n", *trace.firstNotFinite);
  for (const std::string& note : trace.notes) text += note + "\n";
  text += "\n  Step  Line\n";
  uint64_t number = trace.first;
  for (const results::ShaderStep& step : trace.steps) {
    std::string_view code = lines.text(step.line);
    code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
    std::vector<std::string> values;
    for (const auto& [name, value] : step.values)
      values.push_back(fmt::format("{} = {}", printable(name), tupleText(value.values)));
    if (step.taken) values.emplace_back(*step.taken ? "true" : "false");
    text += fmt::format("{:>6} {:>5}  {:{}}{}", number++, step.line, "", 2 * step.depth,
                        truncateToWidth(printable(code), kCodeWidth));
    text += (values.empty() ? "" : styled(fmt::format("  → {}", fmt::join(values, ", ")), Style::Bold)) + "\n";
  }
  return number < trace.total ? text + fmt::format("\n--from {} gives the next steps.\n", number) : text;
}

}  // namespace framescope::report
