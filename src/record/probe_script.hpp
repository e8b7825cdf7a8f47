#pragma once

#include <string>
#include <string_view>

#include "base/json_fwd.hpp"
#include "browser/tab.hpp"

// What the commands that put a probe into a page share.
namespace framescope::record {

/// The embedded script `name`, for Tab::inject. It finds `settings` as `framescopeSettings`.
std::string probeScript(std::string_view name, const Json& settings);

/// Has the realm evaluate `expression`, if it is still there, and does not wait.
void tell(browser::Tab& tab, const browser::Realm& realm, std::string_view expression);

/// The page's own errors, as lines to follow a message.
std::string pageErrorLines(const browser::Tab& tab);

}  // namespace framescope::record
