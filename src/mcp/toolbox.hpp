#pragma once

#include <deque>
#include <list>

#include "base/files.hpp"
#include "base/json.hpp"
#include "mcp/tools.hpp"

namespace framescope::mcp {

/// Every query, and `more`, with what later calls need of the earlier ones. It is for one thread.
class Toolbox {
 public:
  explicit Toolbox(Defaults defaults);

  /// The result of `tools/list`.
  static Json list();

  /// The result of `tools/call`, which is an error result if anything fails. It runs under a Task.
  Json call(const std::string& name, const Json& arguments);

 private:
  struct Kept {
    uint32_t number;
    Json result;
  };

  Json run(const std::string& name, const Json& arguments);
  Json ask(const query::Command::Description& command, const Json& arguments);
  Json more(const Json& arguments);
  const std::filesystem::path& newScratch(const Json& arguments);

  Defaults defaults_;
  TemporaryFolder folder_;
  /// The last used first.
  std::list<TemporaryFolder> scratches_;
  std::deque<Kept> results_;
  uint32_t lastResult_ = 0;
};

}  // namespace framescope::mcp
