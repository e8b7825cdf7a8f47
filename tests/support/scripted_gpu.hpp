#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "base/task.hpp"
#include "support/scene_builder.hpp"
#include "support/scripted_player.hpp"
#include "webgpu/replay/backend.hpp"

namespace framescope::test {

/// One pass over 64 pixels, which is event 1, with a draw for each label. The one labelled "glass" blends.
struct DrawnFrame {
  explicit DrawnFrame(const std::vector<std::string>& labels) : stream(drawing(labels)), model(stream) {}

  static CallStream drawing(const std::vector<std::string>& labels) {
    SceneBuilder scene;
    scene.beginPass("main", scene.image("colour"));
    for (const std::string& label : labels) {
      const Dict blend{{"blend", Dict{{"color", Dict{}}, {"alpha", Dict{}}}}};
      scene.draw(scene.pipeline(label, kPlainFragment, label == "glass" ? blend : Dict{}));
    }
    scene.call(Op::end);
    return scene.done();
  }

  CallStream stream;
  webgpu::Model model;
};

/// WebGPU's backend over a ScriptedPlayer, on that player's clock.
class ScriptedGpu : public testing::Test {
 private:
  std::unique_ptr<ScriptedPlayer> made_ = std::make_unique<ScriptedPlayer>(ScriptedPlayer::Script{});
  /// Keeps progress off the terminal.
  Task task_;
  Task::Scope scope_{task_};

 protected:
  ScriptedPlayer& player = *made_;
  ScriptedPlayer::Script& script = player.script;
  webgpu::Backend backend{std::move(made_), "", [this] { return player.seconds(); }};
  Progress progress;
};

}  // namespace framescope::test
