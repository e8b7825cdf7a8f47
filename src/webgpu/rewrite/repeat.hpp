#pragma once

#include "frame/time_sample.hpp"
#include "webgpu/model/model.hpp"

namespace framescope::webgpu {

/// Runs events several times under their one id, so that a coarse clock can time them.
///
/// A pass, and a draw or dispatch that writes storage, has what it changes put back before each round, so every round
/// and every later event gets the same inputs; the rounds are timed one by one, and their rounding averages out.
/// Other draws, and copies, simply run in a row. Blended colour and stencil counts then add up, and strict depth tests
/// are made to pass on equal depth, or a draw's repeats would all be hidden by its first run.
CallStream repeatEvents(CallStream stream, const Repeats& repeats);

}  // namespace framescope::webgpu
