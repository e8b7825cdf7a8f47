#include "browser/lease.hpp"

#include "base/task.hpp"

namespace framescope::browser {
namespace {

thread_local KeptBrowser* keeper = nullptr;

bool startsAlike(const Options& a, const Options& b) {
  const auto start = [](const Options& of) {
    return std::tie(of.executable, of.adapter, of.headed, of.extraArguments, of.environment, of.needsWebGpu,
                    of.forWebGl, of.allowsCompatibilityMode, of.offScreen);
  };
  return !b.attaches() && start(a) == start(b);
}

bool isWell(Browser& browser) {
  try {
    browser.checkGpuProcess();
    return true;
  } catch (const Error& error) {
    if (error.status() == ExitStatus::Interrupted) throw;
    return false;
  }
}

}  // namespace

KeptBrowser::KeptBrowser() { keeper = this; }
KeptBrowser::~KeptBrowser() { keeper = nullptr; }

Lease::Lease(Options options) {
  if (keeper) browser_ = std::move(keeper->browser_);
  if (browser_ && startsAlike(browser_->options(), options) && isWell(*browser_)) return;
  browser_.reset();
  browser_ = std::make_unique<Browser>(std::move(options));
}

Lease::~Lease() {
  // After a failure or a cancel, its GPU may still be busy.
  const bool failed =
      std::uncaught_exceptions() > exceptionsBefore_ || (Task::current() && Task::current()->cancelled());
  if (keeper && !failed && !browser_->connected()) keeper->browser_ = std::move(browser_);
}

}  // namespace framescope::browser
