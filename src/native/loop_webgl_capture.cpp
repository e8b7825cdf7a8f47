#include "common/protocol.hpp"
#include "frame/replay/browser_player.hpp"
#include "native/frame_source.hpp"
#include "native/markers.hpp"
#include "webgl/model/model.hpp"
#include "webgl/replay/session.hpp"
#include "webgl/rewrite/images.hpp"

namespace framescope::native {
namespace {

/// Reading the copy makes the driver submit it.
void addMarkerCopy(webgl::Writer& out) {
  using namespace webgl;
  constexpr protocol::MarkerCopy kCopy = protocol::kMarkerCopy;
  const Surface square{.target = GL_TEXTURE_2D, .levels = {{{0, 0}, {{kCopy.side, kCopy.side}, formatOf(GL_RGBA)}}}};
  const ObjectId source = out.define(&State::surfaces, square), target = out.define(&State::surfaces, square);
  const ObjectId framebuffer =
      out.define(&State::framebuffers, Framebuffer{.attachments = {{GL_COLOR_ATTACHMENT0, {source}}}});
  out.aside([&] {
    out.gl(Op::glBindFramebuffer, {GL_FRAMEBUFFER, framebuffer});
    out.gl(Op::glBindTexture, {GL_TEXTURE_2D, target});
    out.gl(Op::glCopyTexSubImage2D, {GL_TEXTURE_2D, 0, kCopy.x, kCopy.y, 0, 0, kCopy.width, kCopy.height});
  });
  out.add(readImageStep(out.state(), target, {}));
}

webgl::Scene withMarkerCopies(webgl::Scene scene) {
  if (scene.start.contexts.empty())
    throw inputError("the capture draws nothing, so there is nothing for a tool to see");
  if (scene.frame.empty() || scene.frame.back().op != Op::endFrame) scene.frame.push_back({Op::endFrame});
  return rewritten(scene, [&](webgl::Writer& out, const Call& call) {
    out.add(call);
    out.context = scene.start.contexts.begin()->first;
    if (call.op == Op::endFrame) addMarkerCopy(out);
  });
}

webgl::Scene withMarkerCopiesAtPasses(const webgl::Scene& scene) {
  return rewritten(scene, [&](webgl::Writer& out, const Call& call) {
    // In the pass's own context, whose work the read then submits.
    if (call.op == Op::glBeginPass) addMarkerCopy(out);
    out.add(call);
    if (call.op == Op::glEndPass) addMarkerCopy(out);
  });
}

std::unique_ptr<frame::Player> webGlPlayer(browser::Browser& browser) {
  return std::make_unique<frame::BrowserPlayer>(browser, "webgl-player.js", browser.webGlAdapter());
}

}  // namespace

MarkedPasses markWebGlPasses(browser::Browser& browser, const frame::Model& model) {
  struct Loaded {
    Loaded(browser::Browser& browser, const webgl::Scene& scene)
        : session(webGlPlayer(browser)),
          frame(session.prepare(withMarkerCopiesAtPasses(scene))),
          marker(session.prepare(withMarkerCopies({scene.start}))) {}
    webgl::Session session;
    webgl::Replay frame, marker;
  };
  const auto loaded = std::make_shared<Loaded>(browser, webgl::Model::of(model).scene());
  return {[loaded] { loaded->marker.run(); }, [loaded] { loaded->frame.run(); }};
}

void loopWebGlCapture(browser::Browser& browser, const frame::Model& model, uint32_t frames, Progress& progress) {
  const webgl::Scene& scene = webgl::Model::of(model).scene();
  webgl::Session session(webGlPlayer(browser));
  webgl::Replay replay = session.prepare(withMarkerCopies(scene));
  // The first marker, once all is uploaded, begins the tool's first frame.
  session.prepare(withMarkerCopies({scene.start})).run();
  for (uint64_t done = 0; frames == 0 || done < frames; done += model.framesOrOne()) {
    progress.update(fmt::format("frame {}", done));
    replay.run();
  }
}

}  // namespace framescope::native
