
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/units.hpp"
#include "cli/file_arguments.hpp"
#include "cli/replaying.hpp"
#include "cli/resource_options.hpp"
#include "cli/shared_options.hpp"
#include "report/numbers.hpp"
#include "report/texture_picture.hpp"

namespace framescope::cli {
namespace {

using report::numbersJson;
using report::numbersText;

struct TextureSettings {
  ResourceChoice choice;
  std::filesystem::path png;
  uint32_t mipLevel = 0;
  uint32_t layer = 0;
  bool stencil = false;
  std::string channels;
  std::optional<double> low;
  std::optional<double> high;
  std::optional<uint32_t> x;
  std::optional<uint32_t> y;
  browser::Options browser;
  bool json = false;
};

void checkTexturePart(const frame::Texture& texture, const TextureSettings& settings) {
  report::checkTexelPlace(texture, settings.mipLevel, settings.layer, settings.x.value_or(0), settings.y.value_or(0));
  if (settings.stencil && !texture.format->stencil)
    throw inputError("{} has no stencil. Leave out --stencil", texture.format->name);
  if (settings.x.has_value() != settings.y.has_value()) throw inputError("give both --x and --y, or neither");
  report::checkChannels(settings.channels);
}

ExitStatus showTexture(const TextureSettings& settings) {
  const ResourceChoice& choice = settings.choice;
  const webgpu::OpenCapture capture(choice.file);
  const webgpu::Model& model = capture.model();
  const frame::Texture& texture =
      model.texture(findResource(model, frame::ResourceKind::Texture, choice.label, choice.id));
  checkTexturePart(texture, settings);
  model.checkContentsKnown(texture.id, {choice.event});
  const auto png = openOutput(choice.file, settings.png);

  Replayer replayer(settings.browser, capture);
  const std::string aspect = settings.stencil ? "stencil-only" : aspectsOf(texture)[0];
  const frame::TextureSlice slice =
      replayer.backend.readSlice(model, {texture.id, settings.mipLevel, settings.layer, aspect}, {choice.event});
  const report::TexelSummary summary = report::summariseTexels(slice);
  Json json = momentJson(model, choice, texture.id);
  json.update({{"format", texture.format->name},
               {"width", slice.width()},
               {"height", slice.height()},
               {"notFinite", summary.notFinite}});
  std::string text =
      fmt::format("{}: {}\n", styled(momentText(model, choice, texture.id), Style::Bold), texture.description());
  const auto addTexel = [&](const char* key, const frame::Texel& texel) {
    json[key] = numbersJson({texel.data(), slice.channels()});
    text += fmt::format("{:6} {}\n", key, numbersText({texel.data(), slice.channels()}));
  };
  addTexel("min", summary.least);
  addTexel("max", summary.most);
  if (settings.x && settings.y) addTexel("value", slice.at(*settings.x, *settings.y));
  if (summary.notFinite) text += fmt::format("NaN or infinity in {}.\n", counted(summary.notFinite, "texel"));
  if (png) {
    const auto [black, white] = naturalRange(texture, settings.stencil, summary);
    const double low = settings.low.value_or(black), high = settings.high.value_or(white);
    const std::string channels = settings.channels.empty() ? report::naturalChannels(texture) : settings.channels;
    png->write(encodePng(report::texturePicture(slice, {channels, low, high})));
    png->commit();
    json.update({{"png", pathText(settings.png)}, {"black", low}, {"white", high}});
    text += fmt::format("Wrote {}, where black is {} and white is {}.\n", printable(pathText(settings.png)), low, high);
  }
  if (settings.json) {
    printJson(json);
  } else {
    printOut(text);
  }
  return ExitStatus::Done;
}

}  // namespace

void textureCommand(Command& command) {
  auto& settings = command.settings<TextureSettings>();
  command.summary("Show what a texture holds after an event")
      .details("A multisampled texel is the mean of its samples. NaN and infinity are magenta.")
      .example("texture app.fscope --label gbuffer --event 17 --png out.png", "see a target just after a draw")
      .example("texture app.fscope --label depth --x 10 --y 20", "read one texel");
  addResourceOptions(command, settings.choice);
  command.option("--png", "OUT", settings.png, "Save it as a picture");
  command.option("--mip", "N", settings.mipLevel, "The mip level");
  command.option("--layer", "N", settings.layer, "The layer, cube face or 3D slice");
  command.flag("--stencil", settings.stencil, "Show the stencil instead of the depth");
  command.option("--channels", "LETTERS", settings.channels, "Which of r, g, b and a to show; one alone is grey");
  command.option("--black", "VALUE", settings.low, "The value shown as black (default: 0, or less for signed formats)");
  command.option("--white", "VALUE", settings.high,
                 "The value shown as white (default: 1, or an integer texture's greatest)");
  command.option("--x", "X", settings.x, "With --y, print that texel's value");
  command.option("--y", "Y", settings.y, "Counted from the top");
  addJsonFlag(command, settings.json);
  addBrowserOptions(command, settings.browser);
  command.run([&] { return showTexture(settings); });
}

}  // namespace framescope::cli
