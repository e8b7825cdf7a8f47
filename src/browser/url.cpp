#include "browser/url.hpp"

#include <algorithm>
#include <memory>

#include <uriparser/Uri.h>

namespace framescope::browser {
namespace {

std::string textOfUriPart(UriTextRangeA part) { return {part.first, part.afterLast}; }

}  // namespace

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
