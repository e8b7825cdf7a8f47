#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "browser/adapter.hpp"
#include "browser/connection.hpp"
#include "browser/options.hpp"
#include "browser/phone.hpp"

namespace framescope::browser {

/// A browser that we started, which ends with this object, or one that we connected to, which is left running.
class Browser {
 public:
  /// Throws Error(BrowserFailed) if there is no browser, or no adapter of the kind asked for.
  explicit Browser(Options options);

  Connection& connection() { return *connection_; }
  const Options& options() const { return options_; }
  /// The high-performance adapter. Empty only if Options::needsWebGpu is false and hasWebGpu is too.
  const AdapterInfo& adapter() const { return adapter_; }
  /// What draws WebGL. Its features are extensions. Throws Error(BrowserFailed) if nothing does.
  AdapterInfo webGlAdapter();
  bool hasWebGpu() const { return hasAdapter_ && !options_.forWebGl; }
  /// Such as "Chrome/156.0.1.2".
  const std::string& version() const { return version_; }
  /// Empty for a browser that we connected to.
  const std::filesystem::path& executable() const { return executable_; }
  bool connected() const { return options_.attaches(); }
  /// Of a browser that we connected to.
  const std::string& address() const { return phone_ ? phone_->address() : options_.connect; }
  /// Lets a phone reach `url`, if that is on this machine's loopback.
  void bringWithinReach(std::string_view url);
  /// Whether there is a window that someone may be using.
  bool visible() const { return options_.headed || connected(); }
  /// Call it before blaming a page for drawing nothing. Throws Error(BrowserFailed) if the GPU process has been
  /// replaced.
  void checkGpuProcess();
  /// Ends a browser that we started, with whatever its GPU is stuck in, and starts it again on the same adapter. No Tab
  /// may be open. One that we connected to is left as it is.
  void restart();

 private:
  enum class Backend { Native, OpenGl, Software };

  Json describeAdapter(bool ofWebGl);
  int64_t gpuProcessId();
  void start(Backend backend);
  void tryOpenGl();
  void open(std::unique_ptr<Transport> transport);

  Options options_;
  std::filesystem::path executable_;
  /// Outlives the connection, which goes through it.
  std::unique_ptr<Phone> phone_;
  std::unique_ptr<Connection> connection_;
  AdapterInfo adapter_;
  bool hasAdapter_ = false;
  Backend backend_ = Backend::Native;
  std::string version_;
  int64_t gpuProcess_ = 0;
};

}  // namespace framescope::browser
