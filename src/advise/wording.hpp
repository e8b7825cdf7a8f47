#pragma once

#include "advise/finding.hpp"

// The phrases that several findings, and the reports beside them, have in common.
namespace framescope::advise {

/// Such as "terrain (event 2)", or "Over 3 draws".
std::string placeText(const frame::Model& model, const std::vector<EventId>& events);
/// Such as "'grass'", for all that run with the event's pipeline.
std::string pipelineText(const frame::Model& model, const frame::Event& event);
/// Such as "40% of the frame".
std::string frameShareText(const Facts& facts, double ms);
/// Such as "2 pipelines made during the frame: 'sky' and 'sea'".
std::string madeInFrameText(const frame::Model& model, std::span<const ObjectId> made, std::string_view noun);

/// Such as "2.1% of pixels change visibly".
std::string pictureText(const frame::PictureChange& change);
/// What a change does to the picture, or why that is not known. Empty if the frame has no picture.
std::string priceText(const std::optional<frame::PictureChange>& change, const std::string& unseen);

/// Such as "texture 70%, arithmetic 25%": the parts that matter, largest first.
std::string costPartsText(const shader::Cost& cost);
/// One line of a shader, printable and without its indentation.
std::string sourceExcerpt(const shader::LineIndex& lines, uint32_t line);

}  // namespace framescope::advise
