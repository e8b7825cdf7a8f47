#pragma once

#include <string>
#include <vector>

#include "frame/model.hpp"

// Words for events. They hold the page's labels, so they must be made printable before they reach a terminal.
namespace framescope::frame {

/// A pass's or debug group's label, exactly as the page gave it; empty for other events.
std::string_view labelOf(const Model& model, const Event& event);

/// What to call the event. Engines seldom label passes and never draws, so the name may come from what it draws to,
/// its pipeline or its buffers.
std::string nameOf(const Model& model, const Event& event);

/// How much work it is, such as "36 indices x 4 instances".
std::string detailOf(const Model& model, const Event& event);

/// The labels of the passes and debug groups around the event, outermost first. A pass or group ends with its own.
/// A pass that has no label goes by its name.
std::vector<std::string> pathOf(const Model& model, const Event& event);

}  // namespace framescope::frame
