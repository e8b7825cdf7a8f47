#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.hpp"
#include "browser/tab.hpp"
#include "record/missing_work.hpp"

namespace framescope::record {

/// One load of a page with a probe in it. It follows what every probe's command must know: whether the page that was
/// asked for is still there, whether its script still returns, and why it shows no work. web/probe/visit.ts reports.
class Visit {
 public:
  using Clock = std::chrono::steady_clock;

  struct Plan {
    /// The APIs whose work is wanted.
    WantedApis apis = WantedApis::Both;
    /// Only documents and workers whose address holds this.
    std::string within;
    /// Whether to go along to the next page, as when a person leads the way.
    bool follows = false;
    /// From browser::unshippedWgslFeatures.
    std::vector<std::string> hiddenWgslFeatures;
    /// How long a step may wait on an idle page. By default ten seconds, and no limit with --headed.
    std::optional<double> timeoutSeconds;
  };

  struct Departure {
    /// Such as "the page navigated to https://example.com/".
    std::string what;
    /// Where to, unless it is a reload.
    std::string destination;
    /// Whether the probe kept the page from going.
    bool held = false;
    Clock::time_point at = Clock::now();

    std::string cure() const;
  };

  Visit(browser::Browser& browser, const std::string& url, Plan plan);

  /// Loads the page with the embedded script `probe`, under the browser's PageOptions, and takes their steps. Messages
  /// from what comes after a departure are dropped.
  void open(std::string_view probe, Json settings, browser::Tab::MessageHandler onMessage);
  browser::Tab& tab() { return tab_; }
  const browser::Tab& tab() const { return tab_; }

  /// Call it often while waiting. Throws Error(BadInput) if a page that shows no work keeps navigating.
  void update();
  /// Set once the page has left, or tried to, after its GPU work began.
  const std::optional<Departure>& departure() const { return departure_; }
  /// The address of the top document that is being followed.
  const std::string& address() const { return address_; }

  /// For how long script has run without a pause in the top document, or in one that has used the GPU.
  Clock::duration blockedFor();
  /// Asks those now, and gives whether all answer in time.
  bool answers(browser::Timeout timeout);
  /// Whether script has run too long for a page that may be idle for `patience`. One that is still starting gets
  /// longer.
  bool stuck(browser::Timeout patience);
  /// The cause and cure of that.
  std::string whyStuck();
  /// Whether the page has destroyed a device and goes on submitting to it.
  bool usesDestroyedDevice() const { return usesDestroyedDevice_; }
  /// Whether the page was given a software adapter, though the browser has a GPU.
  bool gotFallback() const { return gotFallback_; }

  /// Looks for the reason why the wanted work never came. Sentences to follow a message, or empty.
  std::string whyNoWork();

 private:
  struct Place {
    std::string url;
    bool top = false;
    std::optional<Clock::time_point> workBegan;
  };
  struct Ping {
    Clock::time_point sent;
    std::shared_ptr<bool> answered;
  };

  void hear(const browser::Realm& realm, const Json& message);
  void workBegan(const browser::Realm& realm);
  void leaving(const browser::Realm& realm, const std::string& destination);
  /// Gives the age of the oldest question that is still open. A realm that answered within `interval` is not asked.
  std::optional<Clock::duration> ping(Clock::duration interval);
  void followDocuments();
  void followPlaces();

  browser::Browser& browser_;
  std::string url_;
  std::string address_;
  Plan plan_;
  PageSigns signs_;
  std::map<browser::Realm, Place> places_;
  std::vector<std::string> origins_;
  /// By DevTools session, each of which has one thread.
  std::map<std::string, Ping> pings_;
  std::optional<Departure> departure_;
  size_t documentsSeen_ = 1;
  uint32_t replacedPlaces_ = 0;
  bool takesSteps_ = false;
  bool worked_ = false;
  bool gone_ = false;
  bool usesDestroyedDevice_ = false;
  bool gotFallback_ = false;
  bool toldOfDialog_ = false;
  /// Last, since its messages may still come while it closes.
  browser::Tab tab_;
};

}  // namespace framescope::record
