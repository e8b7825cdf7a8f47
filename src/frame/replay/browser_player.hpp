#pragma once

#include <memory>
#include <unordered_map>

#include "browser/courier.hpp"
#include "frame/replay/player.hpp"

namespace framescope::frame {

/// Plays in a tab of the browser, through web/player.
class BrowserPlayer final : public Player {
 public:
  /// `script` names the embedded script that is the other half.
  BrowserPlayer(browser::Browser& browser, std::string script, browser::AdapterInfo adapter);

  const browser::AdapterInfo& adapter() const override { return adapter_; }
  void execute(std::span<const Call> calls) override;
  ProgramId load(std::span<const Call> calls) override;
  double run(std::span<const ProgramId> programs, const ReadHandler& onRead) override;
  void runTogether(std::span<const ProgramId> programs, const ReadHandler& onRead) override;
  void limitWaits(std::chrono::milliseconds limit) override { limit_ = limit; }
  void restart() override;
  void release(ObjectId object) override { releasedObjects_.push_back(numberOf(object)); }
  void release(ProgramId program) override { releasedPrograms_.push_back(static_cast<uint32_t>(program)); }

 private:
  struct Batch {
    std::string text;
    Bytes bytes;
    /// A longer blob is sent ahead, and kept.
    size_t mostAttachedBytes = 0;
  };

  void open();
  double play(std::string_view method, std::span<const ProgramId> programs, const ReadHandler& onRead);
  void throwIfFailed(const Json& outcome);
  /// Sends the calls in batches, each as the last arguments of `call`.
  void send(std::string_view call, std::span<const Call> calls, size_t mostAttachedBytes);
  void appendValue(Batch& batch, const Value& value);
  uint32_t upload(const Blob& blob);
  Json evaluate(std::string_view expression);

  browser::Browser& browser_;
  std::string script_;
  browser::AdapterInfo adapter_;
  std::unique_ptr<browser::Tab> tab_;
  std::unique_ptr<browser::Courier> courier_;
  browser::Timeout limit_ = std::chrono::minutes(1);
  /// The player's objects that hold bytes. Their ids count down from the top, away from those of streams.
  std::unordered_map<Hash, uint32_t> uploaded_;
  size_t errorsSeen_ = 0;
  uint32_t lastProgram_ = 0;
  std::vector<uint32_t> releasedObjects_;
  std::vector<uint32_t> releasedPrograms_;
};

}  // namespace framescope::frame
