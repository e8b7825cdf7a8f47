// framescope-compile OUT.json [FILE.pipeline [any]]
//
// Has a Vulkan driver compile a pipeline that the layer saved, and writes what the driver tells of the result. With no
// pipeline it lists the devices. It is a program of its own because a driver is chosen by environment variables and
// preloaded libraries, and may crash.
#include <fstream>
#include <iostream>
#include <iterator>

#include "compiler/executables.hpp"
#include "compiler/pipeline_maker.hpp"

namespace {

using namespace framescope;
using namespace framescope::compiler;

nlohmann::json listDevices() {
  const Instance instance;
  nlohmann::json devices = nlohmann::json::array();
  for (const Gpu& gpu : instance.gpus()) devices.push_back(describe(gpu));
  return {{"devices", devices}};
}

/// Unless `anyGpu`, on the one that Dawn used.
nlohmann::json compile(const char* path, bool anyGpu) {
  std::ifstream file(path, std::ios::binary);
  pipeline_file::Archive archive(std::string(std::istreambuf_iterator<char>(file), {}));
  pipeline_file::RecordHeader header;
  pipeline_file::DeviceTraits traits;
  archive.value(header);
  archive.record(traits);

  const Instance instance;
  for (const Gpu& gpu : instance.gpus()) {
    const bool same = gpu.properties.vendorID == traits.vendorId && gpu.properties.deviceID == traits.deviceId;
    if (!(anyGpu || same) || !gpu.showsCode()) continue;
    const Device device(instance, gpu, traits);
    const MadePipeline made = makePipeline(device, archive);
    nlohmann::json result = describe(gpu);
    result["shaders"] = made.shaderNames;
    result["executables"] = describeExecutables(device, made.pipeline);
    result["ignoredStructures"] = archive.dropped();
    return result;
  }
  return {{"noDevice", true}};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "framescope runs this program; see `framescope isa --help`\n";
    return 2;
  }
  nlohmann::json result;
  try {
    result = argc == 2 ? listDevices() : compile(argv[2], argc > 3);
  } catch (const std::exception& error) {
    result = {{"error", error.what()}};
  }
  std::ofstream out(argv[1]);
  return out << result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << std::flush ? 0 : 1;
}
