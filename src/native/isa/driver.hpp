#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"

namespace framescope::native {

/// A Vulkan driver that compiles pipelines, in a process of its own (layers/compiler).
class Driver {
 public:
  /// With an empty `arch`, the driver of this machine's GPU. Otherwise Mesa's, posing as that chip. Throws, with what
  /// to install or choose, if there is none that shows its code.
  explicit Driver(const std::string& arch);

  /// As the driver names it.
  const std::string& device() const { return device_; }
  /// What layers/compiler/executables.cpp writes.
  Json compile(const std::filesystem::path& pipelineFile) const;

 private:
  void poseAsAmd(const std::string& arch);
  void poseAsIntel(const std::string& arch);
  /// Sets device_ to the first that shows its code and has `part` in its name.
  bool findDevice(const std::string& part);
  Json run(const std::vector<std::string>& arguments) const;

  std::map<std::string, std::string> environment_;
  bool posing_;
  std::string device_;
};

}  // namespace framescope::native
