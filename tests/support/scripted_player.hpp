#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <random>
#include <set>

#include "frame/region.hpp"
#include "frame/replay/player.hpp"
#include "webgpu/model/resources.hpp"

namespace framescope::test {

/// What a script may know of a draw or dispatch.
struct PlayedWork {
  /// The pipeline's.
  std::string label;
  /// Of the first target, within the viewport.
  double pixels = 0;
  uint32_t samples = 1;
  bool blends = false;
  /// Whether it names a fragment entry point, as rewrites do and SceneBuilder does not.
  bool swappedShader = false;
};

/// A GPU on which work takes as long as a script says, and which has a clock of its own, so no test waits for it. It
/// writes timestamps and nothing else: all other reads give zeros.
class ScriptedPlayer final : public webgpu::Player {
 public:
  struct Script {
    /// It may throw, as a GPU that refuses the work or is lost.
    std::function<double(const PlayedWork&)> ms;
    browser::AdapterInfo adapter{
        .software = true, .features = {"timestamp-query", "chromium-experimental-timestamp-query-inside-passes"}};
    uint64_t tickNs = 1;
    /// Each time is off by up to this fraction.
    double jitter = 0.01;
    /// Added to a pipeline's first use.
    double compileMs = 0;
    /// What the browser adds to each run, by the wall clock.
    double overheadMs = 2;
  };

  explicit ScriptedPlayer(Script given) : script(std::move(given)) {}

  double seconds() const { return ms_ / 1000; }

  const browser::AdapterInfo& adapter() const override { return script.adapter; }
  void limitWaits(std::chrono::milliseconds limit) override { limitMs_ = static_cast<double>(limit.count()); }
  void release(ObjectId object) override { objects_.erase(object); }
  void release(ProgramId program) override { programs_.erase(program); }

  void restart() override {
    objects_.clear();
    programs_.clear();
    compiled_.clear();
    ++restarts;
  }

  void execute(std::span<const Call> calls) override {
    for (const Call& call : calls) objects_[call.result] = call;
  }

  ProgramId load(std::span<const Call> calls) override {
    programs_[ProgramId{++lastProgram_}].assign(calls.begin(), calls.end());
    return ProgramId{lastProgram_};
  }

  double run(std::span<const ProgramId> programs, const ReadHandler& onRead) override {
    const double start = ms_;
    ms_ += script.overheadMs;
    for (const ProgramId program : programs) {
      for (const Call& call : programs_.at(program)) {
        play(call, onRead);
        if (ms_ - start < limitMs_) continue;
        ms_ = start + limitMs_;
        throw browserError("the browser did not answer");
      }
    }
    return ms_ - start;
  }

  Script script;
  int restarts = 0;

 private:
  void play(const Call& call, const ReadHandler& onRead) {
    if (call.op == Op::beginRenderPass || call.op == Op::beginComputePass) {
      const auto view = objects_.find(call.arg(0)["colorAttachments"][size_t{0}]["view"].object());
      const bool draws = call.op == Op::beginRenderPass && view != objects_.end();
      const frame::Extent size = draws ? webgpu::textureOf(objects_.at(view->second.self)).size : frame::Extent{};
      pixels_ = size.width * size.height;
      writes_ = call.arg(0)["timestampWrites"];
      if (!writes_.isNull()) stamp(writes_["querySet"], writes_["beginningOfPassWriteIndex"]);
    } else if (call.op == Op::end) {
      if (!writes_.isNull()) stamp(writes_["querySet"], writes_["endOfPassWriteIndex"]);
    } else if (call.op == Op::writeTimestamp) {
      stamp(call.arg(0), call.arg(1));
    } else if (call.op == Op::setViewport) {
      pixels_ = call.arg(2).number() * call.arg(3).number();
    } else if (call.op == Op::setPipeline) {
      pipeline_ = call.arg(0).object();
    } else if (call.op == Op::draw || call.op == Op::dispatchWorkgroups) {
      work();
    } else if (call.op == Op::read) {
      onRead(read(objects_.at(call.self), call.arg(0)));
    }
  }

  void work() {
    const Call& creation = objects_.at(pipeline_);
    const Value &fragment = creation.arg(0)["fragment"], &target = fragment["targets"][size_t{0}];
    // The draws that only count fragments.
    if (target["writeMask"].u32(1) == 0) return;
    const double ms = script.ms({std::string(creation.label()), pixels_, creation.arg(0)["multisample"]["count"].u32(1),
                                 target.has("blend"), fragment.has("entryPoint")});
    const double noise = 2.0 * random_() / std::mt19937::max() - 1;
    ms_ += ms * (1 + script.jitter * noise) + (compiled_.insert(pipeline_).second ? script.compileMs : 0);
  }

  void stamp(const Value& set, const Value& index) {
    std::vector<uint64_t>& stamps = timestamps_[set.object()];
    stamps.resize(std::max<size_t>(stamps.size(), index.u32() + 1));
    stamps[index.u32()] = static_cast<uint64_t>(ms_ * 1e6) / script.tickNs * script.tickNs;
  }

  Bytes read(const Call& creation, const Value& region) {
    if (creation.op == Op::createTexture) {
      const auto layout = frame::TexelLayout::of(webgpu::textureOf(creation), frame::TextureRegion::from(region));
      return Bytes(layout.rowBytes * layout.rows);
    }
    Bytes bytes(region["size"].u64());
    if (const auto set = timestamps_.find(creation.result); set != timestamps_.end())
      std::memcpy(bytes.data(), set->second.data(), std::min(bytes.size(), 8 * set->second.size()));
    return bytes;
  }

  std::map<ObjectId, Call> objects_;
  std::map<ProgramId, Calls> programs_;
  std::map<ObjectId, std::vector<uint64_t>> timestamps_;
  std::set<ObjectId> compiled_;
  uint32_t lastProgram_ = 0;
  double ms_ = 1000;
  double limitMs_ = INFINITY;
  std::mt19937 random_{1};
  Value writes_;
  ObjectId pipeline_{};
  double pixels_ = 0;
};

}  // namespace framescope::test
