#include "record/page_scripts.hpp"

#include <set>

#include "browser/url.hpp"
#include "record/stacks.hpp"
#include "timeline/samples.hpp"

namespace framescope::record {
namespace {

using capture::StackFrame;

constexpr size_t kMostNameBytes = 300;

bool isUsersAddress(const std::string& url) { return !url.empty() && timeline::isUsers({.url = url, .line = 1}); }

}  // namespace

std::pair<uint32_t, uint32_t> PageScripts::Script::corner(const std::string& which) const {
  if (which == "start" && description.value("hasSourceURL", false)) return {0, 0};
  return {description.value(which + "Line", 0U), description.value(which + "Column", 0U)};
}

std::string PageScripts::Script::addressOf(const SourceMap::Source& source) const {
  const std::string url = description.value("url", ""), ofMap = description.value("sourceMapURL", "");
  return browser::resolveUrl(ofMap.starts_with("data:") ? url : browser::resolveUrl(url, ofMap), source.name);
}

PageScripts::PageScripts(browser::Tab& tab, const browser::Realm& realm)
    : tab_(tab),
      realm_(realm),
      session_(realm.sessionId.empty() ? tab.sessionId() : realm.sessionId),
      files_(tab.options().page.folder) {
  const auto listening =
      tab.connection().subscribe([&](const std::string& method, Json& script, const std::string& session) {
        if (method == "Debugger.scriptParsed" && session == session_)
          scripts_.emplace(script.value("url", ""), Script{script});
      });
  // Enabling it lists the scripts. A `debugger` statement must not stop the page meanwhile.
  tab.connection().post("Debugger.enable", {}, session_);
  tab.connection().call("Debugger.setSkipAllPauses", {{"skip", true}}, session_);
}

PageScripts::~PageScripts() { tab_.connection().post("Debugger.disable", {}, session_); }

const StackFrame& PageScripts::resolve(const StackFrame& frame) { return resolved(frame).place; }

StackFrame PageScripts::resolveAsInMap(const StackFrame& frame) {
  auto [place, nameInMap] = resolved(frame);
  if (!nameInMap.empty()) place.url = nameInMap.substr(0, kMostNameBytes);
  return place;
}

const StackFrame* PageScripts::usersPlace(const capture::Stack& stack) {
  for (const StackFrame& frame : stack) {
    // A library's map is large, and would only say the same.
    if (isUsersAddress(frame.url) && timeline::isUsers(resolve(frame))) return &resolve(frame);
  }
  return nullptr;
}

const PageScripts::Resolved& PageScripts::resolved(const StackFrame& frame) {
  const std::tuple key{frame.url, frame.line, frame.column, frame.function};
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  Resolved result = lookUp(frame);
  // A data address holds its whole script.
  result.place.url.resize(std::min(result.place.url.size(), kMostNameBytes));
  if (timeline::isUsers(result.place)) result.place.file = LocalFiles::shownPath(files_.find(result.place));
  return known_[key] = std::move(result);
}

PageScripts::Resolved PageScripts::lookUp(const StackFrame& frame) {
  Script* script = find(frame);
  if (!script) return {frame};
  load(*script);
  // A script inside a page starts in the middle of it.
  const auto [firstLine, firstColumn] = script->corner("start");
  const uint32_t line = frame.line - 1 - firstLine, column = frame.column - 1 - (line == 0 ? firstColumn : 0);
  auto place = script->map ? script->map->original(line, column) : std::nullopt;
  // The call of the function round a whole bundle comes after the last line of the page's, and would be taken for it.
  if (place && !place->exact && isClosingCall(script->text, line, column)) place.reset();
  // What a map leaves out of a bundle is the bundler's own code.
  if (!place)
    return {{frame.function, frame.url, frame.line, frame.column, excerptOf(script->text, line, column), "",
             script->map.has_value()}};
  const SourceMap::Source& source = *place->source;
  Resolved result{
      {frame.function, script->addressOf(source), place->line + 1, place->column + 1,
       excerptOf(source.text, place->line, place->column), "", source.ignored || !isUsersAddress(frame.url)},
      source.name};
  if (timeline::isUsers(result.place))
    result.place.function = script->map->originalName(script->text, line, column, frame.function);
  return result;
}

PageScripts::Script* PageScripts::find(const StackFrame& frame) {
  if (frame.url.empty()) return nullptr;
  const std::pair place(frame.line - 1, frame.column - 1);
  for (auto [each, end] = scripts_.equal_range(frame.url); each != end; ++each) {
    if (each->second.corner("start") <= place && place <= each->second.corner("end")) return &each->second;
  }
  return nullptr;
}

std::vector<WrittenText> PageScripts::usersTexts() {
  std::vector<WrittenText> texts;
  std::set<std::pair<std::string, uint32_t>> seen;
  const auto add = [&](WrittenText text) {
    if (isUsersAddress(text.url) && seen.emplace(text.url, text.linesBefore).second) texts.push_back(std::move(text));
  };
  for (auto& [url, script] : scripts_) {
    if (!isUsersAddress(url)) continue;
    load(script);
    if (!script.map) add({url.substr(0, kMostNameBytes), script.text, true, script.corner("start").first});
    for (const SourceMap::Source& source : script.map ? script.map->sources() : std::span<const SourceMap::Source>()) {
      if (!source.ignored) add({script.addressOf(source), source.text});
    }
  }
  return texts;
}

Json PageScripts::ask(const std::string& expression) {
  try {
    return tab_.evaluate(expression, realm_, std::chrono::seconds(20));
  } catch (const Error& error) {
    if (error.status() == ExitStatus::Interrupted) throw;
    return nullptr;
  }
}

std::string PageScripts::mapText(const Json& script) {
  const std::string address = script.value("sourceMapURL", "");
  if (address.empty()) return "";
  // A page's content policy may forbid even the fetch of a data address.
  if (address.starts_with("data:")) {
    const size_t comma = address.find(',');
    const std::string_view body = std::string_view(address).substr(comma + 1);
    return address.substr(0, comma).ends_with(";base64") ? std::string(asText(fromBase64(body)))
                                                         : browser::percentDecode(body);
  }
  const Json text = ask(fmt::format("fetch(new URL({}, {})).then((response) => response.text())", toText(address),
                                    toText(script.at("url"))));
  return text.is_string() ? text.get<std::string>() : "";
}

void PageScripts::load(Script& script) {
  if (std::exchange(script.loaded, true)) return;
  try {
    const Json id{{"scriptId", script.description.at("scriptId")}};
    script.text = tab_.connection().call("Debugger.getScriptSource", id, session_).value("scriptSource", "");
    script.map = SourceMap::parse(mapText(script.description));
  } catch (const Error& error) {
    // With no map, the generated line is shown.
    if (error.status() == ExitStatus::Interrupted) throw;
  }
}

}  // namespace framescope::record
