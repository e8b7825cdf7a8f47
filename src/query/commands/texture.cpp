#include "frame/find_resource.hpp"
#include "query/file_arguments.hpp"
#include "query/options.hpp"
#include "query/pictures.hpp"
#include "query/replaying.hpp"
#include "report/contents.hpp"

namespace framescope::query {
namespace {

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
};

void checkTexturePart(const frame::Texture& texture, const TextureSettings& settings) {
  report::checkTexelPlace(texture, settings.mipLevel, settings.layer, settings.x.value_or(0), settings.y.value_or(0));
  if (settings.stencil && !texture.format->stencil)
    throw inputError("{} has no stencil. Leave out --stencil", texture.format->name);
  if (settings.x.has_value() != settings.y.has_value()) throw inputError("give both --x and --y, or neither");
  report::checkChannels(settings.channels);
}

ExitStatus showTexture(const TextureSettings& settings, const Reply& reply) {
  const ResourceChoice& choice = settings.choice;
  const auto capture = openCapture(choice.file);
  const frame::Model& model = capture->model();
  const frame::Texture& texture =
      model.texture(findResource(model, frame::ResourceKind::Texture, choice.label, choice.id));
  checkTexturePart(texture, settings);
  model.checkContentsKnown(texture.id, {choice.event});
  const auto png = openOutput(choice.file, settings.png);

  Replayer replayer(settings.browser, *capture);
  const std::string aspect = settings.stencil ? "stencil-only" : aspectsOf(texture)[0];
  const ReadSlice read(replayer.backend, model, {texture.id, settings.mipLevel, settings.layer, aspect},
                       {choice.event});
  const results::TextureSummary summary = read.summary();
  results::TextureListing listing{
      {numberOf(texture.id), texture.label, choice.event}, summary.texels, std::string(texture.format->name)};
  if (settings.x && settings.y) listing.value = read.valueAt(*settings.x, *settings.y);
  if (png || reply.show) {
    const report::TextureLook look{settings.channels.empty() ? summary.shown : settings.channels,
                                   settings.low.value_or(summary.black), settings.high.value_or(summary.white)};
    const Image picture = texturePicture(read.slice, look);
    if (reply.show) reply.show(picture);
    if (png) {
      png->write(encodePng(picture));
      png->commit();
    }
    listing.png = pathText(settings.png);
    listing.black = look.low;
    listing.white = look.high;
  }
  reply.give(listing, [&] { return report::textureText(model, listing); });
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
  addBrowserOptions(command, settings.browser);
  command.run([&](const Reply& reply) { return showTexture(settings, reply); });
}

}  // namespace framescope::query
