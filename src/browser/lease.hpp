#pragma once

#include <exception>
#include <memory>

#include "browser/browser.hpp"

namespace framescope::browser {

/// While one lives, the browser of this thread's last Lease is kept for the next.
class KeptBrowser {
 public:
  KeptBrowser();
  KeptBrowser(const KeptBrowser&) = delete;
  KeptBrowser& operator=(const KeptBrowser&) = delete;
  ~KeptBrowser();

  void close() { browser_.reset(); }

 private:
  friend class Lease;
  std::unique_ptr<Browser> browser_;
};

/// A browser for replays: the kept one, if it was started with these options and is well, or else a new one. A page
/// always gets a Browser of its own, since cached files and shaders would hide what its first load costs.
class Lease {
 public:
  explicit Lease(Options options);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  Browser& operator*() const { return *browser_; }

 private:
  std::unique_ptr<Browser> browser_;
  int exceptionsBefore_ = std::uncaught_exceptions();
};

}  // namespace framescope::browser
