#include "capture/origins.hpp"

namespace framescope::capture {

std::string Subject::name() const {
  std::string besides = material == objectName() ? "" : material;
  if (!role.empty() && role != "compute") besides += (besides.empty() ? "" : ", ") + role;
  return besides.empty() ? objectName() : objectName() + " (" + besides + ")";
}

}  // namespace framescope::capture
