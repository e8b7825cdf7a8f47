#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "browser/tab.hpp"
#include "record/capture_page.hpp"

namespace framescope::record {

/// What the probe is told; web/probe/capture/controller.ts says what each member means.
struct ProbeSettings {
  uint32_t frame = 0;
  double afterMs = 0;
  uint32_t frames = 1;
  bool manual = false;
  bool bySubmit = false;
};

/// One load of a page with the capture probe in each of its documents and workers.
class ProbedPage {
 public:
  using Clock = std::chrono::steady_clock;

  /// A document or worker that has used WebGPU.
  struct Source {
    browser::Realm realm;
    std::string url;
    uint64_t frames = 0;
    uint64_t submits = 0;
    bool canvas = false;
    std::optional<Clock::time_point> capturedAt;
  };

  ProbedPage(browser::Browser& browser, const std::string& url, const ProbeSettings& settings, const Trigger& trigger);

  /// Waits until a source has a capture. Nothing if the page falls idle first: for `patience` if it has drawn, and for
  /// `firstPatience` if not.
  const Source* waitForCapture(browser::Timeout firstPatience, browser::Timeout patience, Progress& progress);
  /// Moves the source's capture into the file, but does not finish that.
  void receive(const Source& source, capture::Writer& writer, capture::Metadata& metadata, Progress& progress);

  /// The source that has come furthest, one with a canvas first. Null if none has used WebGPU.
  const Source* leader() const;
  /// The page's own errors, as lines to follow a message.
  std::string pageErrors() const;

 private:
  void onMessage(const browser::Realm& realm, const std::string& text);
  const Source* finishedSource(bool idle);
  bool isComputing(const browser::Realm& realm);
  void tellAll(const std::string& expression);

  const browser::Browser& browser_;
  ProbeSettings settings_;
  std::string within_;
  std::map<browser::Realm, Source> sources_;
  Clock::time_point lastActivity_ = Clock::now();
  Clock::time_point lastFrame_ = Clock::now();
  std::optional<Clock::time_point> firstFrame_;
  bool triggered_ = false;
  /// Last, since its messages may still come while it closes.
  browser::Tab tab_;
};

}  // namespace framescope::record
