#include "record/stacks.hpp"

#include <map>

#include "base/json.hpp"
#include "base/utf8.hpp"
#include "browser/url.hpp"
#include "capture/format.hpp"
#include "record/source_map.hpp"

namespace framescope::record {
namespace {

using capture::StackFrame;

constexpr size_t kMostNameBytes = 300;

/// The scripts of a realm, as the debugger knows them.
class Scripts {
 public:
  Scripts(browser::Tab& tab, const browser::Realm& realm)
      : tab_(tab), realm_(realm), session_(realm.sessionId.empty() ? tab.sessionId() : realm.sessionId) {
    const auto listening =
        tab.connection().subscribe([&](const std::string& method, Json& script, const std::string& session) {
          if (method == "Debugger.scriptParsed" && session == session_)
            scripts_.emplace(script.value("url", ""), Script{script});
        });
    // Enabling it lists the scripts. A `debugger` statement must not stop the page meanwhile.
    tab.connection().post("Debugger.enable", {}, session_);
    tab.connection().call("Debugger.setSkipAllPauses", {{"skip", true}}, session_);
  }

  void close() { tab_.connection().call("Debugger.disable", {}, session_); }

  StackFrame resolve(StackFrame frame) {
    Script* script = find(frame);
    if (!script) return frame;
    load(*script);
    // A script inside a page starts in the middle of it.
    const auto [firstLine, firstColumn] = script->corner("start");
    const uint32_t line = frame.line - 1 - firstLine, column = frame.column - 1 - (line == 0 ? firstColumn : 0);
    const auto place = script->map ? script->map->original(line, column) : std::nullopt;
    if (!place) {
      frame.source = excerptOf(script->text, line, column);
      return frame;
    }
    return {frame.function, place->source->name, place->line + 1, place->column + 1,
            excerptOf(place->source->text, place->line, place->column)};
  }

 private:
  struct Script {
    std::pair<uint32_t, uint32_t> corner(const std::string& which) const {
      if (which == "start" && description.value("hasSourceURL", false)) return {0, 0};
      return {description.value(which + "Line", 0U), description.value(which + "Column", 0U)};
    }

    Json description;
    bool loaded = false;
    std::string text;
    std::optional<SourceMap> map;
  };

  Script* find(const StackFrame& frame) {
    if (frame.url.empty()) return nullptr;
    const std::pair place(frame.line - 1, frame.column - 1);
    for (auto [each, end] = scripts_.equal_range(frame.url); each != end; ++each) {
      if (each->second.corner("start") <= place && place <= each->second.corner("end")) return &each->second;
    }
    return nullptr;
  }

  std::string mapText(const Json& script) {
    const std::string address = script.value("sourceMapURL", "");
    if (address.empty()) return "";
    // A page's content policy may forbid even the fetch of a data address.
    if (address.starts_with("data:")) {
      const size_t comma = address.find(',');
      const std::string_view body = std::string_view(address).substr(comma + 1);
      return address.substr(0, comma).ends_with(";base64") ? std::string(asText(fromBase64(body)))
                                                           : browser::percentDecode(body);
    }
    return tab_.evaluate(fmt::format("fetch(new URL({}, {})).then((response) => response.text())", toText(address),
                                     toText(script.at("url"))),
                         realm_, std::chrono::seconds(20));
  }

  void load(Script& script) {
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

  browser::Tab& tab_;
  browser::Realm realm_;
  std::string session_;
  std::multimap<std::string, Script> scripts_;
};

}  // namespace

std::string excerptOf(std::string_view text, uint32_t line, uint32_t column) {
  constexpr size_t kMostCharacters = 200, kCharactersBefore = 60;
  for (; line > 0; --line) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) return "";
    text.remove_prefix(end + 1);
  }
  text = text.substr(0, text.find_first_of("\r\n"));
  const size_t first = text.size() > kMostCharacters && column > kCharactersBefore ? column - kCharactersBefore : 0;
  std::string excerpt;
  for (size_t index = 0; !text.empty() && index < first + kMostCharacters; ++index) {
    const size_t length = decodeUtf8(text).length;
    if (index >= first) excerpt += text.substr(0, length);
    text.remove_prefix(length);
  }
  excerpt.erase(0, excerpt.find_first_not_of(" \t"));
  return fmt::format("{}{}{}", first > 0 ? "…" : "", excerpt, text.empty() ? "" : "…");
}

capture::Stack readStack(const Json& text) {
  capture::Stack stack;
  for (const Json& level : Json::parse(text.get_ref<const std::string&>(), nullptr, false)) {
    if (!level.is_array() || stack.size() == capture::kMostStackDepth) break;
    stack.push_back({level.at(0), level.at(1), level.at(2), level.at(3)});
  }
  return stack;
}

void resolvePlaces(browser::Tab& tab, const browser::Realm& realm, std::span<StackFrame* const> places) {
  if (places.empty()) return;
  Scripts scripts(tab, realm);
  std::map<std::tuple<std::string, uint32_t, uint32_t, std::string>, StackFrame> known;
  for (StackFrame* place : places) {
    const auto [entry, isNew] = known.try_emplace({place->url, place->line, place->column, place->function});
    if (isNew) {
      entry->second = scripts.resolve(*place);
      // A data address holds its whole script.
      entry->second.url.resize(std::min(entry->second.url.size(), kMostNameBytes));
    }
    *place = entry->second;
  }
  scripts.close();
}

std::vector<capture::Stack> resolveStacks(browser::Tab& tab, const browser::Realm& realm, const Json& stacks) {
  std::vector<capture::Stack> resolved;
  std::vector<StackFrame*> places;
  for (const Json& text : stacks) resolved.push_back(readStack(text));
  for (capture::Stack& stack : resolved) {
    for (StackFrame& place : stack) places.push_back(&place);
  }
  resolvePlaces(tab, realm, places);
  return resolved;
}

}  // namespace framescope::record
