#include "timeline/errors.hpp"

#include <algorithm>
#include <cctype>

namespace framescope::timeline {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool isEcho(const PageError& error) {
  const std::string_view line = std::string_view(error.message).substr(0, error.message.find('\n'));
  if (error.kind != "gl") return error.kind != "exception" && line.starts_with("[Invalid ");
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"program not valid", "not linked", "no valid shader program",
                                              "not been successfully linked"},
      [&](std::string_view words) { return holds(line, words); });
}

/// Dawn says "While calling [Device].CreateBuffer([BufferDescriptor "label"])".
const Site* siteNamedIn(const Recording& recording, const std::string& message) {
  const Site* found = nullptr;
  size_t candidates = 0;
  for (const Site& site : recording.sites) {
    if (!site.call.starts_with("create") || site.stack.empty() || !holds(message, ".C" + site.call.substr(1) + "("))
      continue;
    if (!site.label.empty() && holds(message, '"' + site.label + '"')) return &site;
    if (site.label.empty() && ++candidates == 1) found = &site;
  }
  return candidates == 1 ? found : nullptr;
}

/// Messages that differ only in their numbers are one error.
std::string likenessOf(const PageError& error) {
  std::string likeness = error.kind + error.message.substr(0, error.message.find('\n'));
  std::erase_if(likeness, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  return likeness;
}

}  // namespace

std::vector<FirstCause> firstCauses(const Recording& recording) {
  std::vector<const PageError*> errors;
  for (const PageError& error : recording.errors) errors.push_back(&error);
  // An error scope tells of its error later than the echoes come.
  std::ranges::stable_sort(errors, {}, [](const PageError* error) { return std::pair(isEcho(*error), error->atMs); });
  std::vector<FirstCause> causes;
  for (const PageError* error : errors) {
    const auto explains = [&](const FirstCause& cause) {
      if (!isEcho(*error)) return likenessOf(*cause.error) == likenessOf(*error);
      const std::string& kind = cause.error->kind;
      return error->kind == "gl" ? kind == "shader" || kind == "link" : kind == "validation" || kind == "caught";
    };
    // Of several, an echo goes to the one whose label it names.
    const size_t quote = error->message.find('"');
    const std::string label = quote == std::string::npos
                                  ? "\"\""
                                  : error->message.substr(quote, error->message.find('"', quote + 1) + 1 - quote);
    auto cause = std::ranges::find_if(
        causes, [&](const FirstCause& each) { return explains(each) && holds(each.error->message, label); });
    if (cause == causes.end()) cause = std::ranges::find_if(causes, explains);
    if (cause == causes.end()) {
      const Site* site = recording.findSite(error->site);
      causes.push_back({error, site ? site : siteNamedIn(recording, error->message)});
    } else if (isEcho(*error) || error->kind != "caught") {
      cause->echoes += error->count;
      cause->spoilsSubmits |= holds(error->message, ".Submit(");
    }
  }
  std::erase_if(causes, [](const FirstCause& cause) { return cause.error->kind == "caught" && cause.echoes == 0; });
  std::ranges::stable_sort(causes, {}, [](const FirstCause& cause) { return cause.error->atMs; });
  return causes;
}

}  // namespace framescope::timeline
