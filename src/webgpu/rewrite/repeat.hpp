#pragma once

#include <unordered_map>

#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// How many times to run each event. Either passes and copies, or draws and dispatches.
using Repeats = std::unordered_map<EventId, uint32_t>;

/// Runs events several times under their one id, so that a coarse clock can time them.
///
/// A pass, and a draw or dispatch that writes storage, has what it changes put back before each round, so every round
/// and every later event gets the same inputs; the rounds are timed one by one, and their rounding averages out.
/// Other draws, and copies, simply run in a row. Blended colour and stencil counts then add up, and strict depth tests
/// are made to pass on equal depth, or a draw's repeats would all be hidden by its first run.
CallStream repeatEvents(CallStream stream, const Repeats& repeats);

/// At most how much each round of the event has to put back.
uint64_t bytesPutBack(const Model& model, const Event& event);

}  // namespace framescope::webgpu
