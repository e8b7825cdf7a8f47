#include "report/contents.hpp"

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "base/units.hpp"

namespace framescope::report {
namespace {

/// Such as "buffer 'state' after event 3".
std::string momentText(const frame::Model& model, const results::Moment& moment) {
  const std::string when = moment.event ? fmt::format(" after event {}", moment.event) : " at the end of the capture";
  return styled(printable(model.nameOfResource(ObjectId{moment.resource})) + when, Style::Bold);
}

}  // namespace

std::string bufferText(const frame::Model& model, const results::BufferListing& listing, bool onlyChanges) {
  std::string text =
      fmt::format("{}: {}, {}\n", momentText(model, listing.moment), sizeText(listing.size), printable(listing.shape));
  for (const auto& [cell, offset, name] : listing.fields) {
    text += fmt::format("{:>10}  {}  {}{}\n", offset, padToWidth(printable(name), 28), numbersText(cell.values.values),
                        cell.before ? styled("  was " + numbersText(cell.before->values), Style::Dim) : "");
  }
  if (listing.nextOffset) return text + fmt::format("There is more from --offset {}.\n", *listing.nextOffset);
  return onlyChanges && listing.fields.empty() ? text + "The event changed none of it.\n" : text;
}

std::string textureText(const frame::Model& model, const results::TextureListing& listing) {
  const results::Texels& texels = listing.texels;
  std::string text = fmt::format("{}: {}\nmin    {}\nmax    {}\n", momentText(model, listing.moment),
                                 model.texture(ObjectId{listing.moment.resource}).description(),
                                 numbersText(texels.min.values), numbersText(texels.max.values));
  if (listing.value) text += fmt::format("value  {}\n", numbersText(listing.value->values));
  if (texels.notFinite) text += fmt::format("NaN or infinity in {}.\n", counted(texels.notFinite, "texel"));
  if (listing.black && listing.white)
    text += fmt::format("Wrote {}, where black is {} and white is {}.\n", printable(listing.png), *listing.black,
                        *listing.white);
  return text;
}

}  // namespace framescope::report
