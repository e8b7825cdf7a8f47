#include "advise/page_wording.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "base/units.hpp"
#include "timeline/samples.hpp"

namespace framescope::advise {

std::string eachFrameText(const timeline::Page& page, double count, std::string_view noun) {
  const std::string amount = count < 0.95 ? fmt::format("{:.1f} {}s", count, noun) : counted(std::llround(count), noun);
  return fmt::format("{} a {}", amount, page.noun());
}

std::string partOfFrameText(const timeline::Page& page, double ms) {
  return fmt::format("{} ms of each {} ms {}", msText(ms), msText(page.usual.ms), page.noun());
}

std::string functionText(const timeline::Place& place) {
  const std::string name = place.function.empty() ? "an unnamed function" : place.function;
  const std::string path = place.url.substr(0, place.url.find_first_of("?#")), file = path.substr(path.rfind('/') + 1);
  return place.url.empty() ? name : fmt::format("{} ({}:{})", name, file.empty() ? "the page" : file, place.line);
}

void addCaller(std::vector<std::string>& details, const timeline::Site* site, bool evenInSameFile) {
  std::vector<timeline::Place> users;
  if (site) std::ranges::copy_if(site->stack, std::back_inserter(users), timeline::isUsers);
  if (users.size() < 2 || (!evenInSameFile && users[1].url == users[0].url)) return;
  details.insert(details.begin(), fmt::format("Called from {}{}.", functionText(users[1]),
                                              users.size() > 2 ? ", from " + functionText(users[2]) : ""));
}

std::string madeText(const timeline::Site& site, bool plural) {
  std::string noun;
  for (const unsigned char letter : site.call.starts_with("create") ? site.call.substr(6) : "Program") {
    if (std::isupper(letter) && !noun.empty()) noun += ' ';
    noun += static_cast<char>(std::tolower(letter));
  }
  if (noun.ends_with(" async")) noun.resize(noun.rfind(' '));
  return fmt::format("{}{}{}", noun, plural ? "s" : "", site.label.empty() ? "" : " '" + site.label + "'");
}

std::string hitchText(const timeline::Hitch& hitch) {
  using timeline::Cause;
  const timeline::Site* site = hitch.site;
  switch (hitch.cause) {
    case Cause::Compile:
      if (!site) return "the browser compiled shaders";
      return fmt::format("the page compiled {} with {}{}",
                         counted(std::llround(hitch.calls), site->call == "linkProgram" ? "program" : "pipeline"),
                         site->call, site->label.empty() ? "" : fmt::format(", such as '{}'", site->label));
    case Cause::Upload:
      if (!site)
        return fmt::format("the page uploaded {} in {}", sizeText(std::llround(hitch.frame.did.uploadBytes)),
                           counted(std::llround(hitch.frame.did.uploads), "call"));
      return fmt::format("the page uploaded {} with {}{}", sizeText(std::llround(hitch.bytes)), site->call,
                         site->label.empty() ? "" : fmt::format(" to '{}'", site->label));
    case Cause::Blocking:
      return fmt::format("the script waited {} ms in {}", msText(hitch.frame.did.blockedMs),
                         site ? site->call : "blocking calls");
    case Cause::Garbage:
      return fmt::format("garbage collection took {} ms", msText(hitch.frame.time.garbageMs));
    case Cause::Script:
      return fmt::format("script ran for {} ms{}", msText(hitch.frame.time.scriptMs),
                         hitch.place ? ", most of all in " + functionText(*hitch.place) : "");
    case Cause::Gpu:
      return "the GPU had far more to do than usual";
    case Cause::Unclear:
      break;
  }
  return "nothing that was measured explains it, so the browser or another program may have been busy";
}

}  // namespace framescope::advise
