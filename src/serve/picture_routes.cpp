// Textures as they were after an event, their overlays, the history of a pixel, and the experiments' pictures.
#include <algorithm>

#include "frame/region.hpp"
#include "query/pictures.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

constexpr uint64_t kUsualPictureBytes = 16 << 20;

/// The part of a texture, and the moment, that a question names.
struct TexturePart {
  TexturePart(const Workspace& workspace, const Question& question)
      : texture(workspace.model.texture(ObjectId{question.id("resource")})),
        moment{question.id("event")},
        place{texture.id,           question.id("mip"),
              question.id("layer"), question.has("stencil") ? aspectsOf(texture).back() : aspectsOf(texture).front(),
              question.id("x"),     question.id("y")},
        key(fmt::format("{} {} {} {}", workspace.versionOf(texture.id, moment), place.mipLevel, place.layer,
                        place.aspect)) {
    report::checkTexelPlace(texture, place.mipLevel, place.layer, place.x, place.y);
  }

  const frame::Texture& texture;
  Moment moment;
  frame::PixelPlace place;
  std::string key;
};

std::shared_ptr<const query::ReadSlice> sliceOf(Workspace& workspace, const Question& question) {
  const TexturePart part(workspace, question);
  const frame::Extent size = part.texture.mipSize(part.place.mipLevel);
  const JobSpec spec{"texture " + part.key, "Reading the texture",
                     uint64_t{16} * size.width * size.height * part.texture.samples};
  return workspace.jobs.ask(question, spec, [&model = workspace.model, part](Gpu& gpu) {
    model.checkContentsKnown(part.texture.id, part.moment);
    return query::ReadSlice(gpu.backend(), model, part.place, part.moment);
  });
}

Image pictureOf(Workspace& workspace, const Question& question) {
  const report::TextureLook look{question.text("channels"), question.number("black", 0), question.number("white", 1),
                                 question.has("gamma"), question.has("notFinite")};
  report::checkChannels(look.channels);
  return texturePicture(sliceOf(workspace, question)->slice, look);
}

std::shared_ptr<const query::VariantPictures> variantOf(Workspace& workspace, const Question& question) {
  const std::string name = question.text("name");
  if (std::ranges::count(workspace.model.experiments(), name, &frame::Experiment::name) == 0)
    throw inputError("there is no experiment '{}'", name);
  return workspace.jobs.ask(
      question, {"variant " + name, "Drawing the changed frame", kUsualPictureBytes},
      [&model = workspace.model, name](Gpu& gpu) { return query::picturesOfChange(gpu.backend(), model, {name}); });
}

}  // namespace

void addPictureRoutes(Routes& routes, Workspace& workspace) {
  routes["GET /texture"] = [&](const Question& question) {
    return jsonAnswer(sliceOf(workspace, question)->summary());
  };
  routes["GET /texel"] = [&](const Question& question) {
    return jsonAnswer(results::Texel{sliceOf(workspace, question)->valueAt(question.id("x"), question.id("y"))});
  };
  routes["GET /texture.rgba"] = [&](const Question& question) {
    return bytesAnswer(pictureOf(workspace, question).rgba);
  };
  routes["GET /texture.png"] = [&](const Question& question) {
    return bytesAnswer(encodePng(pictureOf(workspace, question)), "image/png");
  };
  routes["GET /history"] = [&](const Question& question) {
    const TexturePart part(workspace, question);
    const JobSpec spec{fmt::format("history {} {} {}", part.key, part.place.x, part.place.y), "Following the pixel"};
    return jsonAnswer(*workspace.jobs.ask(question, spec, [&model = workspace.model, part](Gpu& gpu) {
      return query::historyOf(gpu.backend(), model, part.place, part.moment);
    }));
  };
  routes["GET /coverage"] = [&](const Question& question) {
    const EventId event = workspace.eventOf(question).id;
    const bool overdraw = question.has("overdraw");
    const JobSpec spec{fmt::format("coverage {} {}", event, overdraw), "Counting fragments", kUsualPictureBytes};
    return bytesAnswer(*workspace.jobs.ask(question, spec, [&model = workspace.model, event, overdraw](Gpu& gpu) {
      return query::coverageOf(gpu.backend(), model, event, overdraw);
    }));
  };
  routes["GET /variant"] = [&](const Question& question) { return jsonAnswer(variantOf(workspace, question)->change); };
  routes["GET /variant.png"] = [&](const Question& question) {
    const auto pictures = variantOf(workspace, question);
    return bytesAnswer(question.has("baseline") ? pictures->baselinePng : pictures->variantPng, "image/png");
  };
}

}  // namespace framescope::serve
