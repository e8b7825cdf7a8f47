#include "base/json.hpp"

namespace framescope {

std::string toText(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

}  // namespace framescope
