#include <charconv>

#include <boost/algorithm/string.hpp>

#include "base/units.hpp"
#include "query/debugging.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/replaying.hpp"
#include "report/debugging.hpp"

namespace framescope::query {
namespace {

struct DebugSettings {
  std::filesystem::path file;
  std::optional<uint32_t> event;
  std::string pixel;
  std::optional<uint32_t> vertex;
  uint32_t instance = 0;
  std::string invocation;
  uint32_t first = 0;
  std::string expression;
  uint32_t line = 0;
  std::filesystem::path png;
  browser::Options browser;
};

std::array<uint32_t, 3> coordinatesIn(const std::string& text, size_t fewest, size_t most, std::string_view form) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of(","));
  std::array<uint32_t, 3> at{};
  bool isValid = parts.size() >= fewest && parts.size() <= most;
  for (size_t axis = 0; isValid && axis < parts.size(); ++axis) {
    const std::string part = boost::trim_copy(parts[axis]);
    const auto [end, fault] = std::from_chars(part.data(), part.data() + part.size(), at.at(axis));
    isValid = fault == std::errc() && end == part.data() + part.size();
  }
  if (!isValid) throw inputError("'{}' is no place. Give whole numbers, as in {}", text, form);
  return at;
}

frame::Invocation invocationOf(const DebugSettings& settings) {
  using enum shader::Stage;
  if (settings.vertex) return {Vertex, {*settings.vertex, settings.instance}};
  if (!settings.pixel.empty()) return {Fragment, coordinatesIn(settings.pixel, 2, 2, "--pixel 10,20")};
  return settings.invocation.empty()
             ? frame::Invocation{}
             : frame::Invocation{Compute, coordinatesIn(settings.invocation, 1, 3, "--invocation 5,0,0")};
}

ExitStatus debugEvent(const DebugSettings& settings, const Reply& reply) {
  const bool shows = !settings.expression.empty();
  if (!settings.event) throw inputError("say which draw or dispatch with --event. `framescope events` lists them");
  if (!settings.pixel.empty() + settings.vertex.has_value() + !settings.invocation.empty() + shows != 1)
    throw inputError("give one of --pixel, --vertex, --invocation and --show");
  if (shows != (settings.line > 0) || (!shows && !settings.png.empty()))
    throw inputError("--show needs --line, and --line and --png need --show");
  const frame::Invocation invocation = invocationOf(settings);
  const auto capture = openCapture(settings.file);
  const frame::Model& model = capture->model();
  const frame::Event& event = model.event(*settings.event);
  const auto png = openOutput(settings.file, settings.png);
  const Replayer replayer(settings.browser, *capture);
  const auto held = replayer.backend.hold(model);
  if (!shows) {
    const results::ShaderTrace trace = traceOf(replayer.backend, model, event, invocation, settings.first);
    reply.give(trace, [&] { return report::traceText(trace); });
    return ExitStatus::Done;
  }
  ExpressionPicture shown(replayer.backend, model, event, settings.line, settings.expression);
  if (reply.show) reply.show(shown.picture);
  if (png) {
    png->write(encodePng(shown.picture));
    png->commit();
    shown.summary.png = pathText(settings.png);
  }
  const results::ShownExpression& summary = shown.summary;
  reply.give(summary, [&] {
    return fmt::format("Over {}, of which {} are NaN or infinite. Black is {:.4g} and white is {:.4g}.\n",
                       counted(summary.pixels, "pixel"), summary.notFinite, summary.black, summary.white);
  });
  return ExitStatus::Done;
}

}  // namespace

void debugCommand(Command& command) {
  auto& settings = command.settings<DebugSettings>();
  command.summary("Show every step of a shader, for one pixel, vertex or invocation")
      .details("The values are recorded on the GPU, so derivatives, samples and rounding are the true ones.")
      .example("debug app.fscope --event 17 --pixel 120,80", "follow the fragment shader at one pixel")
      .example("debug app.fscope --event 17 --show normal --line 42 --png out.png", "see a value over the whole draw");
  command.positional("FILE", settings.file, "A capture");
  command.option("--event", "ID", settings.event, "The draw or dispatch, as `events` lists it");
  command.option("--pixel", "X,Y", settings.pixel, "A pixel, counted from the top left");
  command.option("--vertex", "N", settings.vertex, "A vertex, by its place in the draw, as `mesh` lists it");
  command.option("--instance", "N", settings.instance, "That vertex's instance");
  command.option("--invocation", "X,Y,Z", settings.invocation, "A compute shader's global invocation id");
  command.option("--from", "STEP", settings.first, fmt::format("The first of the {} steps to give", kStepsInPage));
  command.option("--show", "EXPRESSION", settings.expression, "Draw an expression of the fragment shader instead");
  command.option("--line", "N", settings.line, "The line after which to work it out");
  command.option("--png", "OUT", settings.png, "Save that picture");
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return debugEvent(settings, reply); });
}

}  // namespace framescope::query
