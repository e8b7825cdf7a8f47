#include "cli/resource_options.hpp"

#include "base/json.hpp"
#include "base/terminal.hpp"

namespace framescope::cli {

void addResourceOptions(Command& command, ResourceChoice& choice) {
  command.positional("FILE", choice.file, "A capture");
  command.option("--label", "LABEL", choice.label, "The resource's label");
  command.option("--resource", "ID", choice.id, "The resource's id, which `info` lists");
  command.option("--event", "ID", choice.event, "Look just after this event (default: at the end of the capture)")
      .atLeast(1);
}

std::string momentText(const frame::Model& model, const ResourceChoice& choice, ObjectId resource) {
  return printable(model.nameOfResource(resource)) +
         (choice.event ? fmt::format(" after event {}", choice.event) : " at the end of the capture");
}

Json momentJson(const frame::Model& model, const ResourceChoice& choice, ObjectId resource) {
  Json json{{"resource", numberOf(resource)}, {"label", model.label(resource)}};
  if (choice.event) json["event"] = choice.event;
  return json;
}

}  // namespace framescope::cli
