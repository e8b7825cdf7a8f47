#include "compiler/executables.hpp"

namespace framescope::compiler {
namespace {

nlohmann::json valueOf(const VkPipelineExecutableStatisticKHR& statistic) {
  switch (statistic.format) {
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
      return statistic.value.b32;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
      return statistic.value.i64;
    case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
      return statistic.value.u64;
    default:
      return statistic.value.f64;
  }
}

nlohmann::json statisticsOf(const Device& device, const VkPipelineExecutableInfoKHR& info) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto& statistic :
       listOf(VkPipelineExecutableStatisticKHR{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
              "vkGetPipelineExecutableStatisticsKHR", FRAMESCOPE_VK(device, GetPipelineExecutableStatisticsKHR),
              device.handle(), &info)) {
    list.push_back({{"name", statistic.name}, {"description", statistic.description}, {"value", valueOf(statistic)}});
  }
  return list;
}

nlohmann::json listingsOf(const Device& device, const VkPipelineExecutableInfoKHR& info) {
  const char* step = "vkGetPipelineExecutableInternalRepresentationsKHR";
  const auto get = FRAMESCOPE_VK(device, GetPipelineExecutableInternalRepresentationsKHR);
  auto forms = listOf(
      VkPipelineExecutableInternalRepresentationKHR{
          .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR},
      step, get, device.handle(), &info);
  auto count = static_cast<uint32_t>(forms.size());
  std::vector<std::string> texts(count);
  for (uint32_t index = 0; index < count; ++index) {
    texts[index].resize(forms[index].dataSize);
    forms[index].pData = texts[index].data();
  }
  check(get(device.handle(), &info, &count, forms.data()), step);
  nlohmann::json listings = nlohmann::json::object();
  for (uint32_t index = 0; index < count; ++index) {
    if (forms[index].isText) listings[forms[index].name] = texts[index].substr(0, texts[index].find('\0'));
  }
  return listings;
}

}  // namespace

nlohmann::json describe(const Gpu& gpu) {
  return {{"device", gpu.properties.deviceName},
          {"driver", std::string(gpu.driver.driverName) + " " + gpu.driver.driverInfo},
          {"software", gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU},
          {"showsCode", gpu.showsCode()},
          {"leastWaveSize", gpu.subgroups.minSubgroupSize},
          {"waveSlots", gpu.amdCore.wavefrontsPerSimd}};
}

nlohmann::json describeExecutables(const Device& device, VkPipeline pipeline) {
  const VkPipelineInfoKHR which{.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = pipeline};
  VkPipelineExecutableInfoKHR info{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
  nlohmann::json list = nlohmann::json::array();
  for (const auto& executable :
       listOf(VkPipelineExecutablePropertiesKHR{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR},
              "vkGetPipelineExecutablePropertiesKHR", FRAMESCOPE_VK(device, GetPipelineExecutablePropertiesKHR),
              device.handle(), &which)) {
    const char* stage = executable.stages & VK_SHADER_STAGE_COMPUTE_BIT    ? "compute"
                        : executable.stages & VK_SHADER_STAGE_FRAGMENT_BIT ? "fragment"
                                                                           : "vertex";
    list.push_back({{"name", executable.name},
                    {"stage", stage},
                    {"waveSize", executable.subgroupSize},
                    {"statistics", statisticsOf(device, info)},
                    {"listings", listingsOf(device, info)}});
    ++info.executableIndex;
  }
  return list;
}

}  // namespace framescope::compiler
