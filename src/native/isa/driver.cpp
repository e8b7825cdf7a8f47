#include "native/isa/driver.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/process.hpp"
#include "native/installed.hpp"

namespace framescope::native {
namespace {

constexpr auto kCompileTimeout = std::chrono::minutes(5);
constexpr const char* kSomeChips =
    "navi21 (Radeon RX 6800), navi31 (RX 7900), navi10 (RX 5700), vangogh (Steam Deck), vega10, polaris10, or Intel's "
    "tgl, adl or dg2";

constexpr std::string_view kIntelChips[] = {"skl", "bxt", "kbl", "aml", "glk", "cfl", "whl", "cml",
                                            "icl", "ehl", "jsl", "tgl", "rkl", "dg1", "adl", "sg1",
                                            "rpl", "dg2", "mtl", "arl", "lnl", "bmg", "ptl"};

/// AMD's chips have two names each, and a release of Mesa knows only one.
constexpr std::pair<std::string_view, std::string_view> kAmdNames[] = {
    {"gfx803", "polaris10"}, {"gfx900", "vega10"},   {"gfx906", "vega20"},  {"gfx90c", "renoir"},
    {"gfx1010", "navi10"},   {"gfx1012", "navi14"},  {"gfx1030", "navi21"}, {"gfx1031", "navi22"},
    {"gfx1032", "navi23"},   {"gfx1033", "vangogh"}, {"gfx1034", "navi24"}, {"gfx1035", "rembrandt"},
    {"gfx1100", "navi31"},   {"gfx1101", "navi32"},  {"gfx1102", "navi33"}, {"gfx1103_r1", "phoenix"},
    {"gfx1200", "navi44"},   {"gfx1201", "navi48"}};

std::string lowerCase(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::string mesaDriver(std::string_view library, std::string_view maker) {
  const auto manifest = findVulkanManifest("icd.d", library);
  if (!manifest) throw browserError("Mesa's {} driver is missing. Install the package mesa-vulkan-drivers", maker);
  // The folder also holds those of other word sizes, of which the loader takes the one that fits.
  std::string all;
  for (const auto& file : entriesOf(manifest->parent_path())) {
    if (file.stem().stem() == manifest->stem().stem()) all += (all.empty() ? "" : ":") + pathText(file);
  }
  return all;
}

}  // namespace

Driver::Driver(const std::string& arch) : posing_(!arch.empty()) {
  if (kSystem != System::Linux) {
    throw browserError("machine code needs Linux, where Dawn makes SPIR-V. A capture from here can be opened there");
  }
  // No layer is wanted, and a shader from the cache has no listing.
  environment_ = {{"VK_LOADER_LAYERS_DISABLE", "~all~"}, {"MESA_SHADER_CACHE_DISABLE", "true"}};
  const std::string chip = lowerCase(arch);
  if (std::ranges::count(kIntelChips, chip) > 0) {
    poseAsIntel(chip);
  } else if (posing_) {
    poseAsAmd(chip);
  } else if (!findDevice("")) {
    throw browserError("no GPU here has a driver that shows its machine code. Choose a chip with --arch: {}",
                       kSomeChips);
  }
}

void Driver::poseAsAmd(const std::string& arch) {
  environment_["VK_DRIVER_FILES"] = environment_["VK_ICD_FILENAMES"] = mesaDriver("libvulkan_radeon.so", "AMD");
  std::vector<std::string> names{arch};
  for (const auto& [number, name] : kAmdNames) {
    if (arch == number || arch == name) names.emplace_back(arch == name ? number : name);
  }
  // Later releases of Mesa pose only through a library that stands in for the kernel's driver.
  const auto shim = findLibrary("libamdgpu_noop_drm_shim.so");
  const auto plain = environment_;
  for (const std::string& name : names) {
    const std::string shownName = fmt::format("(radv {})", name);
    environment_ = plain;
    environment_["RADV_FORCE_FAMILY"] = name;
    if (findDevice(shownName)) return;
    if (!shim) continue;
    environment_ = plain;
    environment_.insert({{"LD_PRELOAD", pathText(*shim)}, {"AMDGPU_GPU_ID", name}});
    if (findDevice(shownName)) return;
  }
  throw inputError("Mesa's driver does not know the chip '{}'. Choose one such as {}. Newer chips need a newer Mesa{}",
                   arch, kSomeChips, shim ? "" : ", and its package mesa-drm-shim");
}

void Driver::poseAsIntel(const std::string& arch) {
  environment_["VK_DRIVER_FILES"] = environment_["VK_ICD_FILENAMES"] = mesaDriver("libvulkan_intel.so", "Intel");
  const auto shim = findLibrary("libintel_noop_drm_shim.so");
  if (!shim) {
    throw browserError(
        "Intel's chips need Mesa's libintel_noop_drm_shim.so. Build Mesa with -Dtools=intel,drm-shim, and name that "
        "file's folder in LD_LIBRARY_PATH");
  }
  environment_.insert({{"LD_PRELOAD", pathText(*shim)}, {"INTEL_STUB_GPU_PLATFORM", arch}});
  if (!findDevice("intel")) throw inputError("this release of Mesa does not know the chip '{}'. Try tgl", arch);
}

bool Driver::findDevice(const std::string& part) {
  const Json answer = run({});
  if (answer.contains("error")) throw browserError("{}", answer["error"].get<std::string>());
  for (const Json& each : answer.value("devices", Json::array())) {
    const std::string name = each["device"];
    if (each["showsCode"] == false || each["software"] == true) continue;
    if (device_.empty() && lowerCase(name).find(part) != std::string::npos) device_ = name;
  }
  return !device_.empty();
}

Json Driver::compile(const std::filesystem::path& pipelineFile) const {
  std::vector<std::string> arguments{pathText(pipelineFile)};
  if (posing_) arguments.emplace_back("any");
  Json answer = run(arguments);
  if (answer.contains("noDevice")) {
    throw browserError(
        "the driver of the GPU that the browser uses does not show its code. Choose a chip with --arch: {}",
        kSomeChips);
  }
  if (!answer.contains("executables")) {
    throw browserError("{} could not compile the pipeline: {}", device_,
                       answer.value("error", answer.value("crash", "")));
  }
  return answer;
}

Json Driver::run(const std::vector<std::string>& arguments) const {
  const TemporaryFolder folder;
  const std::filesystem::path answer = folder.path() / "answer.json", log = folder.path() / "log";
  ProcessOptions options{.executable = companion("framescope-compile"),
                         .arguments = {pathText(answer)},
                         .environment = environment_,
                         .logFile = log,
                         .scratchFolder = folder.path()};
  options.arguments.insert(options.arguments.end(), arguments.begin(), arguments.end());
  Process process(options);
  const std::optional<int> status = process.wait(kCompileTimeout);
  if (status == 0) return Json::parse(readFile(answer));
  // That is also how Mesa says that it does not know a chip.
  return {{"crash", fmt::format("the driver {}\n{:.1000}", status ? "crashed" : "took too long", readTextFile(log))}};
}

}  // namespace framescope::native
