#pragma once

#include "record/page_scripts.hpp"

namespace framescope::record {

/// Where a page's shaders were written: in its scripts, in its HTML, and in the files that it fetches or imports.
class ShaderTexts {
 public:
  explicit ShaderTexts(PageScripts& scripts) : scripts_(scripts) {}

  /// By line, from 1. The texts are gathered when this is first called.
  std::map<uint32_t, capture::StackFrame> find(std::string_view shader);

 private:
  PageScripts& scripts_;
  std::optional<ShaderFinder> finder_;
  /// By address.
  std::map<std::string, std::filesystem::path> files_;
};

}  // namespace framescope::record
