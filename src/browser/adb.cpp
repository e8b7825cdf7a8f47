#include "browser/adb.hpp"

#include <map>
#include <sstream>
#include <thread>

#include <fmt/ranges.h>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/process.hpp"

namespace framescope::browser {
namespace {

std::filesystem::path findAdb() {
  if (const auto onPath = findProgram("adb")) return *onPath;
  const std::filesystem::path studios = kSystem == System::Windows ? folderIn("LOCALAPPDATA") / "Android/Sdk"
                                        : kSystem == System::MacOs ? homeFolder() / "Library/Android/sdk"
                                                                   : homeFolder() / "Android/Sdk";
  for (const std::filesystem::path& kit : {folderIn("ANDROID_HOME"), folderIn("ANDROID_SDK_ROOT"), studios}) {
    if (const auto found = findProgram(kit / "platform-tools/adb"); found && kit.is_absolute()) return *found;
  }
  throw browserError(
      "--android needs adb, which was not found. Install Android's SDK Platform Tools, and put adb on PATH or set "
      "ANDROID_HOME");
}

std::string_view cureForDevice(std::string_view state) {
  if (state.starts_with("unauthorized") || state.starts_with("authorizing"))
    return "Unlock it, and allow USB debugging in the prompt on its screen";
  if (state.starts_with("no permissions")) return "Install the udev rules for Android, and join the plugdev group";
  return "Start Android on it, and unplug it and plug it in again";
}

}  // namespace

std::string chooseDevice(const std::string& listing, const std::string& serial) {
  std::map<std::string, std::string> states;
  std::vector<std::string> serials, ready;
  std::istringstream lines(listing);
  for (std::string line; std::getline(lines, line);) {
    const size_t tab = line.find('\t');
    if (tab == std::string::npos) continue;
    const std::string& each = serials.emplace_back(line.substr(0, tab));
    states[each] = line.substr(tab + 1, line.find_first_of("\r(;", tab) - tab - 1);
    if (states[each] == "device") ready.push_back(each);
  }
  if (serials.empty()) {
    throw browserError(
        "adb finds no Android device. Connect one with a data cable, and turn on USB debugging in its developer "
        "options");
  }
  if (serial.empty() && serials.size() > 1 && ready.size() != 1)
    throw browserError("adb finds several devices: {}. Choose one with --serial or ANDROID_SERIAL",
                       fmt::join(serials, ", "));
  std::string chosen = !serial.empty() ? serial : ready.empty() ? serials[0] : ready[0];
  if (!states.contains(chosen))
    throw browserError("adb finds no device {}. Give --serial one of: {}", serial, fmt::join(serials, ", "));
  if (states[chosen] != "device")
    throw browserError("adb lists the device {} as '{}'. {}", chosen, states[chosen], cureForDevice(states[chosen]));
  return chosen;
}

Adb::Adb(const std::string& serial) : program_(findAdb()) { serial_ = chooseDevice(run({"devices"}), serial); }

std::string Adb::run(std::vector<std::string> words) const { return run(std::move(words), true); }

std::optional<std::string> Adb::attempt(std::vector<std::string> words) const noexcept {
  try {
    return run(std::move(words), false);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string Adb::run(std::vector<std::string> words, bool interruptible) const {
  const std::string asked = fmt::format("adb {}", fmt::join(words, " "));
  if (!serial_.empty()) words.insert(words.begin(), {"-s", serial_});
  const TemporaryFolder folder;
  const std::filesystem::path log = folder.path() / "adb.log";
  Process process({.executable = program_, .arguments = words, .logFile = log, .mayStartServer = true});
  const Deadline deadline(interruptible ? 20 : 5);
  std::optional<int> status;
  while (!(status = process.wait({}))) {
    if (interruptible) throwIfInterrupted();
    if (deadline.passed())
      throw browserError("`{}` did not answer in {} s. Run `adb kill-server`, and try again", asked,
                         deadline.seconds());
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  std::string output = readTextFile(log);
  output.erase(output.find_last_not_of("\r\n") + 1);
  if (status != 0) throw browserError("`{}` failed: {}", asked, output.substr(0, 400));
  return output;
}

}  // namespace framescope::browser
