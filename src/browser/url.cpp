#include "browser/url.hpp"

#include <algorithm>

#include <boost/url/encode.hpp>
#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url.hpp>

#include "base/files.hpp"

namespace framescope::browser {
namespace {

namespace urls = boost::urls;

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
  std::string result;
  while (!text.empty()) {
    const auto escape = urls::make_pct_string_view(text.substr(0, 3));
    const bool isEscape = text[0] == '%' && escape.has_value();
    result += isEscape ? escape->decode() : std::string(1, text[0]);
    text.remove_prefix(isEscape ? 3 : 1);
  }
  return result;
}

std::string percentEncodePath(std::string_view path) { return urls::encode(path, urls::unreserved_chars + '/'); }

std::map<std::string, std::string> parseQuery(std::string_view query) {
  if (!urls::make_pct_string_view(query)) return {};
  // Unlike parsing, this takes the characters that browsers leave unescaped.
  urls::url url;
  url.set_encoded_query(query);
  urls::encoding_opts form;
  form.space_as_plus = true;
  std::map<std::string, std::string> values;
  for (const auto& pair : url.encoded_params()) {
    if (pair.has_value) values[pair.key.decode(form)] = pair.value.decode(form);
  }
  return values;
}

std::optional<Url> parseUrl(std::string_view text) {
  const auto url = urls::parse_uri_reference(text);
  // Boost 1.81 takes letters after a colon for the start of the path.
  if (!url || (url->has_authority() && !url->encoded_path().empty() && !url->is_path_absolute())) return std::nullopt;
  return Url{url->scheme(), url->host_address(), url->port(), std::string(url->encoded_target())};
}

std::optional<uint16_t> loopbackPort(std::string_view address) {
  const auto url = urls::parse_uri(address.substr(0, std::min(startOfUrlPath(address), address.find_first_of("?#"))));
  if (!url) return std::nullopt;
  std::string host = url->host_address();
  std::ranges::transform(host, host.begin(), urls::grammar::to_lower);
  if (host != "127.0.0.1" && host != "::1" && host != "localhost" && !host.ends_with(".localhost")) return std::nullopt;
  return url->has_port() ? url->port_number() : url->scheme_id() == urls::scheme::https ? 443 : 80;
}

}  // namespace framescope::browser
