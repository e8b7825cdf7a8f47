#pragma once

#include <unordered_map>

#include "frame/names.hpp"

namespace framescope::rewrite {

/// How many times to run each event. Either passes and copies, or draws and dispatches.
using Repeats = std::unordered_map<EventId, uint32_t>;

/// Runs events several times in a row under their one id, so that a coarse clock can time them.
///
/// Later events get the inputs that they had before: what a repeated event both reads and writes is saved, put back,
/// and written once more. Only colour that a repeated draw blends is left to add up, and stencil that it counts in.
/// Strict depth tests are made to pass on equal depth, or a draw's repeats would all be hidden by its first run.
CallStream repeatEvents(CallStream stream, const Repeats& repeats);

}  // namespace framescope::rewrite
