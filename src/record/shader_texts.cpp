#include "record/shader_texts.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "browser/url.hpp"
#include "record/stacks.hpp"

namespace framescope::record {
namespace {

constexpr size_t kMostWrittenTexts = 5000;

/// Gives [address, text] for the document, if it has shaders in elements, and for the shaders' files that it fetched.
constexpr const char* kFetchTexts = R"js((async () => {
  const addresses = performance.getEntriesByType('resource')
    .filter(({ name, initiatorType }) => initiatorType !== 'script' && /\.(wgsl|wesl|glsl|vert|frag|vs|fs)(\?|$)/i.test(name))
    .map(({ name }) => name);
  if (globalThis.document?.querySelector('script[type*=shader], script[type*=wgsl], script[type*=glsl], script[type=notjs]'))
    addresses.push(location.href);
  const read = async (address) => [address, await (await fetch(address, { cache: 'force-cache' })).text()];
  return (await Promise.allSettled([...new Set(addresses)].slice(0, 300).map(read))).flatMap(({ value }) => value ? [value] : []);
})())js";

std::string withoutQuery(const std::string& url) { return url.substr(0, url.find_first_of("?#")); }

bool namesShaderFile(const std::string& url) {
  const std::string path = withoutQuery(url);
  return std::ranges::any_of(std::array{".wgsl", ".wesl", ".glsl", ".vert", ".frag", ".vs", ".fs"},
                             [&](const char* ending) { return path.ends_with(ending); });
}

/// A bundler makes a module of a shader's file, whose one string is that file.
WrittenText asShaderFile(const WrittenText& module) {
  const size_t open = module.text.find('"'), close = module.text.find_last_of('"', module.text.find('\n', open));
  const bool wrapped = module.text.starts_with("export default \"") && close > open;
  const Json inner = wrapped ? Json::parse(module.text.substr(open, close - open + 1), nullptr, false) : Json();
  return {withoutQuery(module.url), inner.is_string() ? inner.get<std::string>() : module.text, false};
}

/// The paths of the shaders' files that a script imports, or that a shader includes.
std::vector<std::string> filesNamedIn(const WrittenText& written) {
  std::vector<std::string> names;
  for (const Literal& literal : written.literals()) {
    for (const LiteralLine& line : literal) {
      std::string name = line.parts[0];
      if (!written.isScript && !name.starts_with("#include")) continue;
      if (name.starts_with("#include")) name.erase(0, std::string_view("#include").size());
      std::erase_if(name,
                    [](char letter) { return std::string_view("\"'<>;").find(letter) != std::string_view::npos; });
      if (!written.isScript && !namesShaderFile(name)) name += pathText(pathFromText(written.url).extension());
      if (namesShaderFile(name) && name.find(':') == std::string::npos && !name.starts_with('/'))
        names.push_back(withoutQuery(name));
    }
  }
  return names;
}

capture::StackFrame firstLineOf(const WrittenText& written) {
  const size_t start = std::min(written.text.find_first_not_of(" \t\r\n"), written.text.size());
  const auto line = static_cast<uint32_t>(std::ranges::count(written.text.substr(0, start), '\n'));
  return {"", written.url, written.linesBefore + line + 1, 1, excerptOf(written.text, line, 0)};
}

/// A plug-in may have put includes in place before the browser saw the text. So the files on this machine that the
/// texts name stand in for what was loaded.
void addNamedFiles(std::vector<WrittenText>& texts, LocalFiles& local,
                   std::map<std::string, std::filesystem::path>& files) {
  for (size_t index = 0; index < texts.size() && texts.size() < kMostWrittenTexts; ++index) {
    const std::string url = texts[index].url;
    const std::filesystem::path own = files.contains(url) ? files[url] : local.find(firstLineOf(texts[index]));
    for (const std::string& name : own.empty() ? std::vector<std::string>() : filesNamedIn(texts[index])) {
      const std::filesystem::path file = (own.parent_path() / pathFromText(name)).lexically_normal();
      const WrittenText named{browser::resolveUrl(url, name), local.textOf(file), false};
      if (named.text.empty() || !files.emplace(named.url, file).second) continue;
      // Its own includes are looked for when the loop comes to this copy.
      for (WrittenText& loaded : texts) {
        if (loaded.url == named.url) loaded.text.clear();
      }
      texts.push_back(named);
    }
  }
}

}  // namespace

std::map<uint32_t, capture::StackFrame> ShaderTexts::find(std::string_view shader) {
  if (!finder_) {
    std::vector<WrittenText> texts = scripts_.usersTexts();
    for (WrittenText& each : texts) {
      if (namesShaderFile(each.url)) each = asShaderFile(each);
    }
    for (const Json& fetched : scripts_.ask(kFetchTexts)) {
      if (!fetched.is_array() || fetched.size() != 2 || !fetched[0].is_string() || !fetched[1].is_string()) continue;
      texts.push_back({fetched[0], fetched[1], false});
      if (namesShaderFile(fetched[0])) texts.back() = asShaderFile(texts.back());
    }
    addNamedFiles(texts, scripts_.files(), files_);
    finder_.emplace(std::move(texts));
  }
  std::map<uint32_t, capture::StackFrame> places = finder_->find(shader);
  for (auto& [line, place] : places)
    place.file = LocalFiles::shownPath(files_.contains(place.url) ? files_[place.url] : scripts_.files().find(place));
  return places;
}

}  // namespace framescope::record
