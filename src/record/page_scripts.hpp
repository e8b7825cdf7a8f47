#pragma once

#include <map>
#include <optional>

#include "base/json.hpp"
#include "browser/tab.hpp"
#include "record/local_files.hpp"
#include "record/shader_finder.hpp"
#include "record/source_map.hpp"

namespace framescope::record {

/// The scripts of a realm as the debugger knows them, with their source maps. Each is read when it is first needed.
class PageScripts {
 public:
  PageScripts(browser::Tab& tab, const browser::Realm& realm);
  PageScripts(const PageScripts&) = delete;
  PageScripts& operator=(const PageScripts&) = delete;
  ~PageScripts();

  /// Takes the place through its source map, and gives it its line of source and its local file.
  const capture::StackFrame& resolve(const capture::StackFrame& frame);
  /// The same, but with the source's name as its map has it, in place of its address.
  capture::StackFrame resolveAsInMap(const capture::StackFrame& frame);
  /// The innermost level that is the page's own code. Null if there is none.
  const capture::StackFrame* usersPlace(const capture::Stack& stack);

  /// The page's own scripts, before any bundler changed them.
  std::vector<WrittenText> usersTexts();
  /// What the realm gives for the expression, or null if it fails.
  Json ask(const std::string& expression);
  LocalFiles& files() { return files_; }

 private:
  struct Script {
    std::pair<uint32_t, uint32_t> corner(const std::string& which) const;
    /// Of one of its map's sources.
    std::string addressOf(const SourceMap::Source& source) const;

    Json description;
    bool loaded = false;
    std::string text;
    std::optional<SourceMap> map;
  };
  struct Resolved {
    capture::StackFrame place;
    std::string nameInMap;
  };

  const Resolved& resolved(const capture::StackFrame& frame);
  Resolved lookUp(const capture::StackFrame& frame);
  Script* find(const capture::StackFrame& frame);
  std::string mapText(const Json& script);
  void load(Script& script);

  browser::Tab& tab_;
  browser::Realm realm_;
  std::string session_;
  LocalFiles files_;
  std::multimap<std::string, Script> scripts_;
  std::map<std::tuple<std::string, uint32_t, uint32_t, std::string>, Resolved> known_;
};

}  // namespace framescope::record
