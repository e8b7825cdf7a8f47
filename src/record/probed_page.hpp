#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "browser/tab.hpp"
#include "record/capture_page.hpp"
#include "record/visit.hpp"

namespace framescope::record {

/// What the probe is told; web/probe/capture/controller.ts says what each member means.
struct ProbeSettings {
  uint32_t frame = 0;
  double afterMs = 0;
  uint32_t frames = 1;
  bool manual = false;
  bool bySubmit = false;
  size_t unitSubmits = 1;
  size_t unitStart = 0;
  double hitchMs = 0;
};

/// One load of a page with the capture probe in each of its documents and workers.
class ProbedPage {
 public:
  using Clock = std::chrono::steady_clock;

  /// What a document or worker has done with one API.
  struct Source {
    browser::Realm realm;
    std::string url;
    bool webGl = false;
    /// Of WebGL: the selectors of the canvases that it has drawn to. One that has none is empty.
    std::vector<std::string> canvases;
    uint64_t frames = 0;
    /// Of WebGL, the tasks that drew.
    uint64_t submits = 0;
    /// Up to the last one that submitted anything.
    uint64_t framesWithWork = 0;
    bool canvas = false;
    bool recording = false;
    std::optional<Clock::time_point> capturedAt;
    /// Since when it has submitted with no frame ending.
    std::optional<Clock::time_point> unpresentedSince;
    Clock::time_point lastSubmit;
    Clock::time_point lastFrame = Clock::now();
    /// Of each submit, until it presents or has been told its unit of work.
    std::vector<uint32_t> signatures;
    std::optional<Clock::time_point> firstSubmit;
    bool hasUnit = false;
  };

  /// Why a wait gave no capture.
  enum class Ending { Idle, Departed, Stuck, OnlyComputes, NoHitch };

  struct Patience {
    /// For a page that has drawn nothing yet.
    browser::Timeout first;
    browser::Timeout later;
    /// For a page that has a canvas and submits work, but does not present.
    browser::Timeout unpresented;
    browser::Timeout forHitch = browser::kNoTimeout;
  };

  ProbedPage(browser::Browser& browser, const std::string& url, const ProbeSettings& settings, const Trigger& trigger,
             std::vector<std::string> hiddenWgslFeatures);

  /// Waits until a source has a capture. If it gives nothing, ending says why.
  const Source* waitForCapture(const Patience& patience, Progress& progress);
  Ending ending() const { return ending_; }
  Visit& visit() { return visit_; }
  /// Moves the source's capture into the file, but does not finish that.
  void receive(const Source& source, capture::Writer& writer, capture::Metadata& metadata, Progress& progress);

  /// The source that has come furthest, one with a canvas first. Null if there is none.
  const Source* leader() const;
  /// The page's own errors, as lines to follow a message.
  std::string pageErrors() const;

 private:
  void onMessage(const browser::Realm& realm, const std::string& text);
  const Source* finishedSource(bool over);
  std::optional<Ending> endingNow();
  /// A page that uses both APIs is captured for its WebGPU, unless a canvas is named.
  bool yieldsToWebGpu(const Source& source) const;
  void noteOtherSources(const Source& source, capture::Metadata& metadata) const;
  void tellUnit(Source& source);
  bool onlyComputes(const Source& source) const;
  void transfer(const Source& source, capture::Writer& writer, capture::Metadata& metadata, Progress& progress);
  void tellAll(const std::string& expression);

  browser::Browser& browser_;
  ProbeSettings settings_;
  std::string within_;
  bool withStacks_;
  std::map<std::pair<browser::Realm, bool>, Source> sources_;
  Clock::time_point lastActivity_ = Clock::now();
  Clock::time_point lastFrame_ = Clock::now();
  std::optional<Clock::time_point> firstFrame_;
  std::optional<Clock::time_point> triggeredAt_;
  Patience patience_{};
  Ending ending_ = Ending::Idle;
  bool triggered_ = false;
  /// Last, since its messages may still come while it closes.
  Visit visit_;
  browser::Tab& tab_ = visit_.tab();
};

}  // namespace framescope::record
