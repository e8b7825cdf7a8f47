#pragma once

#include "browser/tab.hpp"
#include "capture/writer.hpp"

namespace framescope::record {

/// Resolves the probe's table (web/probe/capture/origin-table.ts) against the page's scripts, and adds it to the file.
void writeOrigins(browser::Tab& tab, const browser::Realm& realm, const Json& table, bool withStacks,
                  capture::Writer& writer);

}  // namespace framescope::record
