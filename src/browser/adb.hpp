#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace framescope::browser {

/// Android's `adb` program, aimed at one device.
class Adb {
 public:
  /// An empty `serial` stands for the only device. Throws Error(BrowserFailed), with the cure, if there is no adb or no
  /// such device that is ready.
  explicit Adb(const std::string& serial);

  const std::string& serial() const { return serial_; }

  /// What it printed. Throws Error(BrowserFailed) if it fails.
  std::string run(std::vector<std::string> words) const;
  /// Null if it fails. Ctrl-C does not stop it, so that it can undo things.
  std::optional<std::string> attempt(std::vector<std::string> words) const noexcept;

 private:
  std::string run(std::vector<std::string> words, bool interruptible) const;

  std::filesystem::path program_;
  std::string serial_;
};

/// The device to use, out of what `adb devices` printed. Throws as Adb's constructor does.
std::string chooseDevice(const std::string& listing, const std::string& serial);

}  // namespace framescope::browser
