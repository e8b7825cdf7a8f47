#include "browser/url.hpp"

#include <algorithm>
#include <memory>

#include <uriparser/Uri.h>

#include "base/files.hpp"

namespace framescope::browser {
namespace {

std::string textOfUriPart(UriTextRangeA part) { return {part.first, part.afterLast}; }

size_t startOfUrlPath(std::string_view url) {
  const size_t scheme = url.find("://");
  return scheme == std::string_view::npos ? 0 : std::min(url.find('/', scheme + 3), url.size());
}

}  // namespace

std::string pathOfUrl(std::string_view url) {
  url = url.substr(0, url.find_first_of("?#"));
  return std::string(url.substr(startOfUrlPath(url)));
}

std::string resolveUrl(std::string_view base, std::string_view name) {
  if (name.find("://") != std::string_view::npos || !base.starts_with("http")) return std::string(name);
  const size_t query = std::min(name.find('?'), name.size());
  const std::u8string path = (pathFromText(pathOfUrl(base)).parent_path() / pathFromText(name.substr(0, query)))
                                 .lexically_normal()
                                 .generic_u8string();
  return std::string(base.substr(0, startOfUrlPath(base))).append(path.begin(), path.end()).append(name.substr(query));
}

std::string percentDecode(std::string_view text) {
  std::string result(text);
  result.resize(uriUnescapeInPlaceA(result.data()) - result.data());
  return result;
}

std::string percentEncodePath(std::string_view path) {
  std::string result;
  for (size_t start = 0; start <= path.size();) {
    const size_t end = std::min(path.find('/', start), path.size());
    std::string escaped(3 * (end - start) + 1, '\0');
    char* last = uriEscapeExA(path.data() + start, path.data() + end, escaped.data(), URI_FALSE, URI_FALSE);
    result.append(start > 0 ? "/" : "").append(escaped.data(), last);
    start = end + 1;
  }
  return result;
}

std::map<std::string, std::string> parseQuery(std::string_view query) {
  UriQueryListA* first = nullptr;
  if (uriDissectQueryMallocA(&first, nullptr, query.data(), query.data() + query.size()) != URI_SUCCESS) return {};
  const std::unique_ptr<UriQueryListA, decltype(&uriFreeQueryListA)> owner(first, uriFreeQueryListA);
  std::map<std::string, std::string> values;
  for (const UriQueryListA* pair = first; pair; pair = pair->next) {
    if (pair->value) values[pair->key] = pair->value;
  }
  return values;
}

std::optional<Url> parseUrl(std::string_view text) {
  UriUriA uri{};
  if (uriParseSingleUriExA(&uri, text.data(), text.data() + text.size(), nullptr) != URI_SUCCESS) return std::nullopt;
  const std::unique_ptr<UriUriA, decltype(&uriFreeUriMembersA)> owner(&uri, uriFreeUriMembersA);
  Url url{textOfUriPart(uri.scheme), textOfUriPart(uri.hostText), textOfUriPart(uri.portText)};
  for (const UriPathSegmentA* segment = uri.pathHead; segment; segment = segment->next)
    url.target += "/" + textOfUriPart(segment->text);
  if (uri.query.first) url.target += "?" + textOfUriPart(uri.query);
  return url;
}

}  // namespace framescope::browser
