#pragma once

#include <vector>

#include "base/json_fwd.hpp"
#include "timeline/recording.hpp"

namespace framescope::record {

/// The errors that the browser tells of: uncaught exceptions, and WebGL's.
class ReportedErrors {
 public:
  struct Reported {
    /// Its time counts from 1970.
    timeline::PageError error;
    std::string sessionId;
    capture::Stack stack;
  };

  void handle(const std::string& method, const Json& params, const std::string& sessionId);
  const std::vector<Reported>& all() const { return all_; }

 private:
  std::vector<Reported> all_;
};

}  // namespace framescope::record
