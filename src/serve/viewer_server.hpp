#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "browser/options.hpp"

namespace framescope::serve {

/// Serves the viewer for one capture on loopback, to those who have its token, for as long as it lives.
class ViewerServer {
 public:
  /// Port 0 is any free one. No browser starts until a question needs one.
  ViewerServer(const std::filesystem::path& file, const browser::Options& options, uint16_t port);
  ~ViewerServer();

  /// With the token.
  std::string address() const;
  const std::string& token() const;
  uint16_t port() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framescope::serve
