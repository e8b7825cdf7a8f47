// Textures as they were after an event, their overlays, and the history of a pixel.
#include <cmath>

#include "base/json.hpp"
#include "frame/pixel_history.hpp"
#include "report/numbers.hpp"
#include "report/texture_picture.hpp"
#include "serve/workspace.hpp"

namespace framescope::serve {
namespace {

struct ReadSlice {
  frame::TextureSlice slice;
  report::TexelSummary summary;
};

/// The part of a texture, and the moment, that a question names.
class TexturePart {
 public:
  TexturePart(Workspace& workspace, const Question& question)
      : workspace_(workspace),
        question_(question),
        texture_(workspace.model.texture(ObjectId{question.id("resource")})),
        moment_{question.id("event")},
        place_{texture_.id,          question.id("mip"),
               question.id("layer"), question.has("stencil") ? aspectsOf(texture_).back() : aspectsOf(texture_).front(),
               question.id("x"),     question.id("y")} {
    report::checkTexelPlace(texture_, place_.mipLevel, place_.layer, place_.x, place_.y);
  }

  Json summary() const {
    const auto read = this->read();
    const auto [black, white] = naturalRange(texture_, place_.aspect == "stencil-only", read->summary);
    return {{"width", read->slice.width()},
            {"height", read->slice.height()},
            {"channels", std::string("rgba", channels())},
            {"shown", report::naturalChannels(texture_).substr(0, channels())},
            {"min", texelJson(read->summary.least)},
            {"max", texelJson(read->summary.most)},
            {"notFinite", read->summary.notFinite},
            {"black", black},
            {"white", white}};
  }

  Image picture() const {
    const report::TextureLook look{question_.text("channels"), question_.number("black", 0),
                                   question_.number("white", 1), question_.has("gamma"), question_.has("notFinite")};
    report::checkChannels(look.channels);
    return texturePicture(read()->slice, look);
  }

  Json texel() const { return {{"value", texelJson(read()->slice.at(place_.x, place_.y))}}; }

  Json history() const {
    const JobSpec spec{fmt::format("history {} {} {}", key(), place_.x, place_.y), "Following the pixel"};
    const auto history =
        workspace_.jobs.ask(question_, spec, [&model = workspace_.model, moment = moment_, place = place_](Gpu& gpu) {
          return gpu.backend().pixelHistory(model, place, moment);
        });
    constexpr const char* kKinds[] = {"pass start", "pass end", "work", "copy", "upload"};
    Json steps = Json::array();
    for (const frame::PixelStep& step : history->steps) {
      Json& entry = steps.emplace_back(Json{
          {"kind", kKinds[static_cast<int>(step.kind)]}, {"changed", step.changed}, {"after", texelJson(step.after)}});
      if (step.event) entry["event"] = step.event;
      if (step.before) entry["before"] = texelJson(*step.before);
    }
    return {{"steps", std::move(steps)}, {"leftOut", history->leftOut}};
  }

 private:
  size_t channels() const { return texture_.format->depthOrStencil() ? 1 : texture_.format->channels; }
  Json texelJson(const frame::Texel& texel) const { return report::numbersJson({texel.data(), channels()}); }

  std::string key() const {
    return fmt::format("{} {} {} {}", workspace_.versionOf(texture_.id, moment_), place_.mipLevel, place_.layer,
                       place_.aspect);
  }

  std::shared_ptr<const ReadSlice> read() const {
    const frame::Extent size = texture_.mipSize(place_.mipLevel);
    const JobSpec spec{"texture " + key(), "Reading the texture",
                       uint64_t{16} * size.width * size.height * texture_.samples};
    return workspace_.jobs.ask(question_, spec,
                               [&model = workspace_.model, moment = moment_, place = place_](Gpu& gpu) {
                                 frame::TextureSlice slice = gpu.backend().readSlice(model, place, moment);
                                 const report::TexelSummary summary = report::summariseTexels(slice);
                                 return ReadSlice{std::move(slice), summary};
                               });
  }

  Workspace& workspace_;
  const Question& question_;
  const frame::Texture& texture_;
  Moment moment_;
  frame::PixelPlace place_;
};

/// Two 16-bit counts for each pixel: the fragments there, and those of them that pass the depth and stencil tests, or
/// all ones where that is not known. A fragment that covers only some samples counts as one.
Bytes fragmentCounts(const frame::FragmentCounts& coverage) {
  const frame::TextureSlice& slice = coverage.counts;
  std::vector<uint16_t> counts;
  for (uint32_t y = 0; y < slice.height(); ++y) {
    for (uint32_t x = 0; x < slice.width(); ++x) {
      const frame::Texel texel = slice.at(x, y);
      counts.push_back(static_cast<uint16_t>(std::ceil(texel[0])));
      counts.push_back(coverage.tested ? static_cast<uint16_t>(std::ceil(texel[1])) : UINT16_MAX);
    }
  }
  return {bytesOf(counts).begin(), bytesOf(counts).end()};
}

Answer coverageAnswer(Workspace& workspace, const Question& question) {
  constexpr uint64_t kUsualBytes = 16 << 20;
  const EventId event = workspace.eventOf(question).id;
  const bool overdraw = question.has("overdraw");
  const JobSpec spec{fmt::format("coverage {} {}", event, overdraw), "Counting fragments", kUsualBytes};
  return bytesAnswer(*workspace.jobs.ask(question, spec, [&model = workspace.model, event, overdraw](Gpu& gpu) {
    return fragmentCounts(gpu.backend().countFragments(model, event, overdraw));
  }));
}

}  // namespace

void addTextureRoutes(Routes& routes, Workspace& workspace) {
  const auto part = [&workspace](const Question& question) { return TexturePart(workspace, question); };
  routes["GET /texture"] = [part](const Question& question) { return jsonAnswer(part(question).summary()); };
  routes["GET /texel"] = [part](const Question& question) { return jsonAnswer(part(question).texel()); };
  routes["GET /history"] = [part](const Question& question) { return jsonAnswer(part(question).history()); };
  routes["GET /texture.rgba"] = [part](const Question& question) { return bytesAnswer(part(question).picture().rgba); };
  routes["GET /texture.png"] = [part](const Question& question) {
    return bytesAnswer(encodePng(part(question).picture()), "image/png");
  };
  routes["GET /coverage"] = [&workspace](const Question& question) { return coverageAnswer(workspace, question); };
}

}  // namespace framescope::serve
