#include "browser/file_response.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <fmt/format.h>

#include "base/files.hpp"

namespace framescope::browser {

namespace {

std::string mimeTypeOf(const std::filesystem::path& file) {
  static const std::map<std::string, std::string> kTypes = {
      {".html", "text/html"},        {".htm", "text/html"},         {".xhtml", "application/xhtml+xml"},
      {".js", "text/javascript"},    {".mjs", "text/javascript"},   {".cjs", "text/javascript"},
      {".css", "text/css"},          {".json", "application/json"}, {".wasm", "application/wasm"},
      {".txt", "text/plain"},        {".wgsl", "text/wgsl"},        {".xml", "application/xml"},
      {".png", "image/png"},         {".jpg", "image/jpeg"},        {".jpeg", "image/jpeg"},
      {".gif", "image/gif"},         {".webp", "image/webp"},       {".avif", "image/avif"},
      {".svg", "image/svg+xml"},     {".ktx2", "image/ktx2"},       {".gltf", "model/gltf+json"},
      {".glb", "model/gltf-binary"}, {".mp4", "video/mp4"},         {".webm", "video/webm"},
      {".ogv", "video/ogg"},         {".mp3", "audio/mpeg"},        {".ogg", "audio/ogg"},
      {".wav", "audio/wav"},         {".woff2", "font/woff2"},      {".ttf", "font/ttf"}};
  std::string extension = pathText(file.extension());
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  const auto found = kTypes.find(extension);
  if (found == kTypes.end()) return "application/octet-stream";
  return found->second + (found->second.starts_with("text/") ? "; charset=utf-8" : "");
}

std::optional<uint64_t> wholeNumber(std::string_view text) {
  uint64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// The start and end of a single byte range. Any other Range may be ignored.
std::optional<std::pair<uint64_t, uint64_t>> parseRange(std::string_view header, uint64_t size) {
  const size_t dash = header.find('-');
  if (!header.starts_with("bytes=") || dash == std::string_view::npos) return std::nullopt;
  const auto first = wholeNumber(header.substr(6, dash - 6));
  const auto last = wholeNumber(header.substr(dash + 1));
  if (first && last && *first <= *last) return std::pair(*first, *last < size ? *last + 1 : size);
  if (first && header.ends_with('-')) return std::pair(*first, size);
  if (last && dash == 6) return std::pair(size - std::min(*last, size), size);
  return std::nullopt;
}

}  // namespace

HttpResponse fileResponse(const std::filesystem::path& file, const HttpRequest& request) {
  const uint64_t size = std::filesystem::file_size(file);
  HttpResponse response{
      .contentType = mimeTypeOf(file), .headers = {{"Accept-Ranges", "bytes"}}, .file = file, .fileSize = size};
  const auto range = request.headers.contains("range") ? parseRange(request.headers.at("range"), size) : std::nullopt;
  if (!range) return response;
  const auto [start, end] = *range;
  if (start >= end) return {.status = 416, .headers = {{"Content-Range", fmt::format("bytes */{}", size)}}};
  response.status = 206;
  response.headers["Content-Range"] = fmt::format("bytes {}-{}/{}", start, end - 1, size);
  response.fileOffset = start;
  response.fileSize = end - start;
  return response;
}

}  // namespace framescope::browser
