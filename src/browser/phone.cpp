#include "browser/phone.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "base/terminal.hpp"

namespace framescope::browser {
namespace {

constexpr std::array kHeatNames{"none", "light", "moderate", "severe", "critical"};

}  // namespace

Phone::Phone(const std::string& serial) : adb_(serial), heatAtStart_(heat()) {
  const std::string printed = adb_.run({"forward", "tcp:0", "localabstract:chrome_devtools_remote"});
  const std::string port = printed.substr(printed.find_last_not_of("0123456789") + 1);
  if (port.empty()) throw browserError("adb did not say which port it forwards. Update Android's SDK Platform Tools");
  forwarded_ = "tcp:" + port;
  address_ = "127.0.0.1:" + port;
}

Phone::~Phone() {
  for (const std::string& port : reversed_) adb_.attempt({"reverse", "--remove", port});
  adb_.attempt({"forward", "--remove", forwarded_});
  const int heatAtEnd = heat();
  if (std::max(heatAtStart_, heatAtEnd) == 0) return;
  warn(
      fmt::format("the phone is hot and slows its clocks, so its milliseconds drift: its throttling was '{}' at the "
                  "start and '{}' at "
                  "the end. Let it cool, and measure again",
                  kHeatNames.at(heatAtStart_), kHeatNames.at(heatAtEnd)));
}

int Phone::heat() const {
  constexpr std::string_view kLabel = "Thermal Status: ";
  // Android has had this service since version 10.
  const std::string report = adb_.attempt({"shell", "dumpsys", "thermalservice"}).value_or("");
  const size_t at = report.find(kLabel);
  if (at == std::string::npos) return 0;
  return std::clamp<long>(std::strtol(report.c_str() + at + kLabel.size(), nullptr, 10), 0, kHeatNames.size() - 1);
}

std::unique_ptr<Transport> Phone::connect() const {
  try {
    return connectTo(address_);
  } catch (const Error& error) {
    if (error.status() != ExitStatus::BrowserFailed) throw;
    throw browserError("Chrome does not answer on the device {}. Unlock it, open Chrome, and keep the screen on",
                       adb_.serial());
  }
}

void Phone::reverse(uint16_t port) {
  constexpr uint16_t kFirstOpenPort = 1024;
  const std::string name = fmt::format("tcp:{}", port);
  if (reversed_.contains(name)) return;
  // One that the user has set up stays theirs.
  if (adb_.attempt({"reverse", "--list"}).value_or("").find(fmt::format(" {} ", name)) != std::string::npos) return;
  if (port < kFirstOpenPort)
    throw inputError("a phone cannot reach port {} of this machine. Serve the page on port 1024 or above", port);
  // Noted first, since Ctrl-C may come after adb has done it.
  reversed_.insert(name);
  adb_.run({"reverse", name, name});
}

}  // namespace framescope::browser
