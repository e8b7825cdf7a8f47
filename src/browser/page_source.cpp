#include "browser/page_source.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "browser/file_response.hpp"
#include "browser/url.hpp"

namespace framescope::browser {

namespace fs = std::filesystem;

namespace {

bool pathExists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// Folders that hold much besides the page's project.
bool isSharedFolder(const fs::path& folder) {
  std::error_code ignored;
  return folder == folder.root_path() || fs::equivalent(folder, fs::temp_directory_path(ignored), ignored) ||
         fs::equivalent(folder, homeFolder(), ignored);
}

/// The most folders that a quoted path in the page climbs.
size_t levelsClimbed(std::string_view html) {
  size_t most = 0;
  for (size_t at = html.find("../", 1); at != std::string_view::npos; at = html.find("../", at)) {
    const bool quoted = std::string_view("\"'`(=").find(html[at - 1]) != std::string_view::npos;
    size_t levels = 0;
    for (; html.substr(at, 3) == "../"; at += 3) ++levels;
    if (quoted) most = std::max(most, levels);
  }
  return most;
}

/// The files that a local page may load: those of its project, or else of the folders that its own paths climb to.
class LocalSite {
 public:
  LocalSite(const fs::path& page, FileSwap swap) : swap_(std::move(swap)) {
    const std::string html = readTextFile(page, uint64_t{1} << 30);
    const size_t climbed = levelsClimbed(html);
    size_t kept = climbed + 1;
    for (fs::path folder = page.parent_path();; folder = folder.parent_path()) {
      folders_.push_back(folder);
      const bool repository = pathExists(folder / ".git");
      if (repository || pathExists(folder / "package.json") || pathExists(folder / "node_modules")) {
        kept = std::max(kept, folders_.size());
      }
      if ((repository && folders_.size() > climbed) || isSharedFolder(folder) || isSharedFolder(folder.parent_path())) {
        break;
      }
    }
    folders_.resize(std::min(kept, folders_.size()));
    // A bundler's output expects its own folder to be the root. Any other page sits where it does in its project.
    const bool ownRoot = climbed == 0 && html.find("src=\"/") != std::string::npos;
    if (!ownRoot) std::rotate(folders_.begin(), folders_.end() - 1, folders_.end());
    pagePath_ = page.lexically_relative(folders_.front());
  }

  std::string pageUrlPath() const {
    const std::u8string path = pagePath_.generic_u8string();
    return "/" + percentEncodePath(std::string(path.begin(), path.end()));
  }

  HttpResponse operator()(const HttpRequest& request) const {
    if (request.method != "GET" && request.method != "HEAD") return {.status = 405, .body = "only files are served"};
    const fs::path relative = pathFromText(request.path).relative_path();
    if (request.path.find_first_of(std::string_view("\\\0", 2)) != std::string::npos || !mayServe(relative)) {
      return {.status = 403, .body = "this path is not served"};
    }
    for (const fs::path& folder : folders_) {
      std::error_code ignored;
      if (fs::is_regular_file(folder / relative, ignored)) return served(folder / relative, request);
      if (!fs::is_regular_file(folder / relative / "index.html", ignored)) continue;
      if (request.path.ends_with('/')) return served(folder / relative / "index.html", request);
      const std::string query = request.query.empty() ? "" : "?" + request.query;
      return {.status = 302, .headers = {{"Location", percentEncodePath(pathText(relative.filename())) + "/" + query}}};
    }
    return {.status = 404, .body = "not found"};
  }

 private:
  HttpResponse served(const fs::path& file, const HttpRequest& request) const {
    return fileResponse(swap_ ? swap_(file) : file, request);
  }

  /// Hidden files such as .env and .git are kept back, except on the way to the page and among packages.
  bool mayServe(const fs::path& relative) const {
    bool inPackages = false;
    for (auto part = std::ranges::mismatch(relative, pagePath_).in1; part != relative.end(); ++part) {
      const std::string name = pathText(*part);
      if (name == ".." || (name.starts_with('.') && !inPackages)) return false;
      if (kSystem == System::Windows && name.find(':') != std::string::npos) return false;
      inPackages = inPackages || name == "node_modules";
    }
    return true;
  }

  /// In the order searched; the first is the site's root.
  std::vector<fs::path> folders_;
  fs::path pagePath_;
  FileSwap swap_;
};

/// The URL that text such as localhost:5173/demo or example.com stands for; empty if it looks like a file's name.
std::string urlWithoutScheme(const std::string& page) {
  const std::string authority = page.substr(0, page.find_first_of("/?#"));
  const size_t colon = authority.rfind(':');
  const bool hasPort = colon != std::string::npos && colon > 0 && colon + 1 < authority.size() &&
                       authority.find_first_not_of("0123456789", colon + 1) == std::string::npos;
  if (hasPort || authority == "localhost" || authority == "127.0.0.1") return "http://" + page;
  for (const char* ending : {".com", ".org", ".net", ".io", ".dev"}) {
    if (authority.ends_with(ending)) return "https://" + page;
  }
  return {};
}

fs::path pageFile(const std::string& name) {
  if (!pathExists(pathFromText(name))) {
    throw inputError("cannot load {}: no such file or folder. A page is a URL, an .html file or a folder", name);
  }
  const fs::path path = fs::absolute(pathFromText(name));
  if (fs::is_directory(path)) {
    if (pathExists(path / "index.html")) return fs::canonical(path) / "index.html";
    throw inputError("the folder {} has no index.html; name an .html file in it", name);
  }
  if (fileResponse(path, {}).contentType.find("html") == std::string::npos) {
    throw inputError("{} is not a page. A page is a URL, an .html file or a folder", name);
  }
  return fs::canonical(path.parent_path()) / path.filename();
}

}  // namespace

PageSource::PageSource(const std::string& page, FileSwap swap) {
  const bool fileUrl = page.starts_with("file://");
  const size_t schemeEnd = page.find("://");
  if (!fileUrl && schemeEnd != std::string::npos && schemeEnd == page.find_first_of(":/?#")) {
    url_ = page;
    return;
  }
  // A file's name may itself hold ? or #, so the longest name that exists wins.
  size_t split = page.size();
  while (split != std::string::npos && split > 0 && !pathExists(pathFromText(page.substr(0, split)))) {
    split = page.find_last_of("?#", split - 1);
  }
  if (split == std::string::npos) {
    url_ = urlWithoutScheme(page);
    if (!url_.empty()) return;
    split = std::min(page.find_first_of("?#"), page.size());
  }
  std::string name = page.substr(0, split);
  if (fileUrl) name = percentDecode(name.substr(std::min<size_t>(kSystem == System::Windows ? 8 : 7, name.size())));
  const fs::path file = pageFile(name);
  const LocalSite site(file, std::move(swap));
  folder_ = file.parent_path();
  server_ = std::make_unique<HttpServer>(site);
  url_ = server_->origin() + site.pageUrlPath() + page.substr(split);
}

}  // namespace framescope::browser
