#pragma once

#include "base/json_fwd.hpp"
#include "cli/command.hpp"
#include "frame/find_resource.hpp"

// What `buffer` and `texture` share.
namespace framescope::cli {

struct ResourceChoice {
  std::filesystem::path file;
  std::optional<std::string> label;
  std::optional<uint32_t> id;
  /// 0 for the end of the capture.
  EventId event = 0;
};

/// FILE, --label, --resource and --event.
void addResourceOptions(Command& command, ResourceChoice& choice);

/// Such as "buffer 'state' after event 3", and the same for --json.
std::string momentText(const frame::Model& model, const ResourceChoice& choice, ObjectId resource);
Json momentJson(const frame::Model& model, const ResourceChoice& choice, ObjectId resource);

}  // namespace framescope::cli
