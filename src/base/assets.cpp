#include "base/assets.hpp"

#include <map>
#include <stdexcept>
#include <string>

namespace framescope {

std::string_view asset(std::string_view name) {
  static const std::map<std::string_view, std::string_view> assets{
#include "embedded_assets.inc"
  };
  const auto found = assets.find(name);
  if (found == assets.end()) throw std::logic_error("no embedded asset is named " + std::string(name));
  return found->second;
}

std::string_view version() { return FRAMESCOPE_VERSION; }

}  // namespace framescope
