#pragma once

#include "browser/options.hpp"
#include "browser/page_source.hpp"
#include "query/command.hpp"

// The conditions under which a page is run, for every command that takes one.
namespace framescope::query {

/// --viewport, --scale, --cpu-slowdown, the steps, --storage-state and --deterministic.
void addPageOptions(Command& command, browser::Options& options);

/// The options of a browser that runs this page. Throws if they contradict each other.
browser::Options optionsForPage(browser::Options options, const browser::PageSource& page);

/// For a command that was given a capture in place of a page.
void warnOfPageOptions(const browser::Options& options);

}  // namespace framescope::query
