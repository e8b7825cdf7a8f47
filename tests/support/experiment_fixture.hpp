#pragma once

#include <memory>

#include <gtest/gtest.h>

#include "support/scene_builder.hpp"
#include "support/stream_changes.hpp"
#include "webgpu/rewrite/apply_changes.hpp"

namespace framescope::test {

/// A test draws its frame, and then asks what a rewrite makes of it. The first question ends the frame.
class ExperimentFixture : public testing::Test, public SceneBuilder {
 protected:
  webgpu::Subject& subject() {
    if (!subject_) {
      flat_ = done();
      model_ = std::make_unique<webgpu::Model>(flat_);
      subject_ = std::make_unique<webgpu::Subject>(*model_, true);
    }
    return *subject_;
  }

  const CallStream& original() { return subject().model.stream(); }
  std::string changesIn(const CallStream& rewritten) { return StreamChanges(original(), rewritten).text(); }

  webgpu::Variant changed(const std::vector<frame::Change>& changes) { return *applyChanges(subject(), changes); }
  webgpu::Variant variant(std::string_view name) { return changed({{std::string(name)}}); }

  /// The experiment's changes to the stream, and then what it says of each draw.
  std::string outcome(std::string_view name) {
    const webgpu::Variant made = variant(name);
    std::string text = changesIn(made.stream);
    for (const frame::Event* event : subject().draws()) {
      const frame::Effect& effect = made.effects.at(event->id);
      text += fmt::format("\n{} {}{}{}", event->id, effect.applies ? "applies" : "is skipped",
                          effect.text.empty() ? "" : ": ", effect.text);
    }
    return text;
  }

  /// The source of the fragment shader that a draw runs in a rewritten stream.
  static std::string fragmentSource(const CallStream& rewritten, EventId event) {
    const webgpu::Model model(rewritten);
    const Value& program = model.descriptor(model.pipeline(model.event(event)));
    return std::string(model.descriptor(program["fragment"]["module"].object())["code"].text());
  }

 private:
  CallStream flat_;
  std::unique_ptr<webgpu::Model> model_;
  std::unique_ptr<webgpu::Subject> subject_;
};

}  // namespace framescope::test
