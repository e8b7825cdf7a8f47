#pragma once

#include <string>

#include "base/json_fwd.hpp"

// The rules are the live probe's, in web/probe/live/webgl/migration.ts, because it runs with no program beside it.
namespace framescope::report {

/// Joins the reports of a page's documents and workers into one {compatible, issues, notes}, gravest first.
Json joinMigrationReports(const Json& reports);

std::string migrationText(const Json& report);

}  // namespace framescope::report
