#include "measure/browser_player.hpp"

#include <limits>

#include <fmt/format.h>

#include "base/assets.hpp"
#include "base/json.hpp"

namespace framescope::measure {
namespace {

constexpr size_t kBatchBytes = size_t{2} << 20;
constexpr size_t kMostInlineInProgram = 4096;
/// A frame on a software adapter can take minutes; Ctrl-C and a dead browser end the wait sooner.
constexpr browser::Timeout kPlayerTimeout = std::chrono::minutes(20);

/// Appends text as a JSON string, inside a single-quoted JavaScript one.
void appendString(std::string& text, std::string_view value) {
  for (const char character : toText(value)) {
    if (character == '\\' || character == '\'') text += '\\';
    text += character;
  }
}

void throwIfFailed(const Json& outcome) {
  if (outcome.contains("lost")) {
    throw browserError("the GPU device was lost during the replay: {}", outcome["lost"].get<std::string>());
  }
  if (!outcome.contains("error")) return;
  const std::string message = outcome["error"];
  throw ReplayError("the replay failed: " + message.substr(0, message.find_last_not_of('\n') + 1));
}

}  // namespace

BrowserPlayer::BrowserPlayer(browser::Browser& browser) : adapter_(browser.adapter()), tab_(browser) {
  tab_.showHtml("<!doctype html><title>framescope replay</title>");
  tab_.evaluate(std::string(asset("player.js")) + ";openPlayer()");
}

Json BrowserPlayer::evaluate(std::string_view expression) {
  std::string text;
  if (!releasedObjects_.empty() || !releasedPrograms_.empty()) {
    text =
        fmt::format("player.release([{}],[{}]);", fmt::join(releasedObjects_, ","), fmt::join(releasedPrograms_, ","));
    releasedObjects_.clear();
    releasedPrograms_.clear();
  }
  return tab_.evaluate(text.append(expression), {}, kPlayerTimeout);
}

void BrowserPlayer::execute(std::span<const Call> calls) { send("player.execute(", calls, Blob::kPieceBytes); }

Player::ProgramId BrowserPlayer::load(std::span<const Call> calls) {
  send(fmt::format("player.append({},", ++lastProgram_), calls, kMostInlineInProgram);
  return ProgramId{lastProgram_};
}

double BrowserPlayer::run(std::span<const ProgramId> programs, const ReadHandler& onRead) {
  std::string list;
  for (const ProgramId program : programs) list += fmt::format("{},", static_cast<uint32_t>(program));
  const Json outcome = evaluate(fmt::format("player.run([{}])", list));
  throwIfFailed(outcome);
  for (size_t left = outcome.value("reads", 0); left > 0;) {
    const Json taken = evaluate(fmt::format("player.takeReads({})", kBatchBytes));
    throwIfFailed(taken);
    for (const Json& read : taken["reads"]) onRead(fromBase64(read.get_ref<const std::string&>()));
    left -= taken["reads"].size();
  }
  return outcome.value("wallMs", 0.0);
}

void BrowserPlayer::send(std::string_view call, std::span<const Call> calls, size_t mostInlineBytes) {
  for (auto next = calls.begin(); next != calls.end();) {
    std::string text = std::string(call) + "'[";
    for (; next != calls.end() && text.size() < kBatchBytes; ++next) {
      fmt::format_to(std::back_inserter(text), "[\"{}\",{},{},[", nameOf(next->op), numberOf(next->self),
                     numberOf(next->result));
      for (const Value& argument : next->args) {
        if (&argument != next->args.data()) text += ',';
        appendValue(text, argument, mostInlineBytes);
      }
      text += "]],";
    }
    text.back() = ']';
    throwIfFailed(evaluate(text + "')"));
  }
}

void BrowserPlayer::appendValue(std::string& text, const Value& value, size_t mostInlineBytes) {
  const auto out = std::back_inserter(text);
  if (const auto* flag = value.getIf<bool>()) {
    text += *flag ? "true" : "false";
  } else if (const auto* number = value.getIf<double>()) {
    fmt::format_to(out, "{}", *number);
  } else if (const auto* string = value.getIf<std::string>()) {
    appendString(text, *string);
  } else if (const auto* id = value.getIf<ObjectId>()) {
    fmt::format_to(out, "{{\"$object\":{}}}", numberOf(*id));
  } else if (const auto* blob = value.getIf<Blob>()) {
    text += blob->size() > mostInlineBytes ? fmt::format("{{\"$object\":{}}}", upload(*blob))
                                           : "{\"$bytes\":\"" + toBase64(blob->read()) + "\"}";
  } else if (const auto* array = value.getIf<Array>()) {
    text += '[';
    for (const Value& element : *array) {
      if (&element != array->data()) text += ',';
      appendValue(text, element, mostInlineBytes);
    }
    text += ']';
  } else if (const auto* dict = value.getIf<Dict>()) {
    text += '{';
    for (const auto& member : *dict) {
      if (&member != dict->data()) text += ',';
      appendString(text, member.first);
      text += ':';
      appendValue(text, member.second, mostInlineBytes);
    }
    text += '}';
  } else {
    text += "null";
  }
}

uint32_t BrowserPlayer::upload(const Blob& blob) {
  const auto [entry, isNew] = uploaded_.emplace(blob.hash(), std::numeric_limits<uint32_t>::max() - uploaded_.size());
  const uint32_t id = entry->second;
  if (!isNew) return id;
  uint64_t offset = 0;
  blob.forEachPiece([&](ByteView piece) {
    evaluate(fmt::format("player.putBytes({},{},{},'{}')", id, blob.size(), offset, toBase64(piece)));
    offset += piece.size();
  });
  return id;
}

}  // namespace framescope::measure
