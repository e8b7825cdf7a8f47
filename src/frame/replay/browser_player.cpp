#include "frame/replay/browser_player.hpp"

#include <limits>

#include <fmt/ranges.h>

#include "base/assets.hpp"
#include "base/json.hpp"

namespace framescope::frame {
namespace {

constexpr size_t kBatchBytes = size_t{2} << 20;
constexpr size_t kMostAttachedToProgram = 4096;

/// Appends text as a JSON string, inside a single-quoted JavaScript one.
void appendString(std::string& text, std::string_view value) {
  for (const char character : toText(value)) {
    if (character == '\\' || character == '\'') text += '\\';
    text += character;
  }
}

}  // namespace

BrowserPlayer::BrowserPlayer(browser::Browser& browser, std::string script, browser::AdapterInfo adapter)
    : browser_(browser), script_(std::move(script)), adapter_(std::move(adapter)) {
  open();
}

void BrowserPlayer::throwIfFailed(const Json& outcome) {
  if (outcome.contains("lost")) {
    throw browserError("the GPU device was lost during the replay: {}", outcome["lost"].get<std::string>());
  }
  if (!outcome.contains("error")) return;
  std::string message = outcome["error"];
  message.erase(message.find_last_not_of('\n') + 1);
  // WebGL gives its reason only to the console, a little later.
  if (message.find(" gave ") != std::string::npos)
    tab_->pumpUntil([&] { return tab_->pageErrors().size() > errorsSeen_; }, std::chrono::milliseconds(300));
  const std::vector<std::string>& logged = tab_->pageErrors();
  if (std::exchange(errorsSeen_, logged.size()) < logged.size() && logged.back().find("GL") != std::string::npos)
    message += "\n  " + logged.back();
  throw ReplayError("the replay failed: " + message);
}

void BrowserPlayer::restart() {
  courier_.reset();
  tab_.reset();
  uploaded_.clear();
  browser_.restart();
  open();
}

void BrowserPlayer::open() {
  tab_ = std::make_unique<browser::Tab>(browser_);
  courier_ = std::make_unique<browser::Courier>(browser_, *tab_, browser::Realm{}, "player.courier");
  // Chromium keeps a page from loopback, and so from the courier's socket, without one of these; older ones know
  // neither.
  for (const char* name : {"local-network-access", "loopback-network"}) {
    if (browser_.connected()) break;
    browser_.connection().post(
        "Browser.setPermission",
        {{"origin", browser::kOwnPageOrigin}, {"permission", {{"name", name}}}, {"setting", "granted"}});
  }
  tab_->showHtml("<!doctype html><title>framescope replay</title>");
  tab_->evaluate(std::string(asset(script_)) + ";openPlayer()");
}

Json BrowserPlayer::evaluate(std::string_view expression) {
  std::string text;
  if (!releasedObjects_.empty() || !releasedPrograms_.empty()) {
    text =
        fmt::format("player.release([{}],[{}]);", fmt::join(releasedObjects_, ","), fmt::join(releasedPrograms_, ","));
    releasedObjects_.clear();
    releasedPrograms_.clear();
  }
  return tab_->evaluate(text.append(expression), {}, limit_);
}

void BrowserPlayer::execute(std::span<const Call> calls) { send("player.execute(", calls, Blob::kPieceBytes); }

Player::ProgramId BrowserPlayer::load(std::span<const Call> calls) {
  send(fmt::format("player.append({},", ++lastProgram_), calls, kMostAttachedToProgram);
  return ProgramId{lastProgram_};
}

double BrowserPlayer::run(std::span<const ProgramId> programs, const ReadHandler& onRead) {
  return play("run", programs, onRead);
}

void BrowserPlayer::runTogether(std::span<const ProgramId> programs, const ReadHandler& onRead) {
  play("runTogether", programs, onRead);
}

double BrowserPlayer::play(std::string_view method, std::span<const ProgramId> programs, const ReadHandler& onRead) {
  if (!courier_) restart();
  std::string list;
  for (const ProgramId program : programs) list += fmt::format("{},", static_cast<uint32_t>(program));
  Json outcome = evaluate(fmt::format("player.{}([{}],{},{})", method, list, kBatchBytes, adapter_.software));
  const double wallMs = outcome.value("wallMs", 0.0);
  while (true) {
    // All are unpacked before anything throws, or they would wait in the socket and pass for a later replay's.
    std::vector<Bytes> reads;
    for (const Json& read : outcome["reads"]) {
      const ByteView bytes = courier_->unpack(read);
      reads.emplace_back(bytes.begin(), bytes.end());
    }
    throwIfFailed(outcome);
    for (Bytes& read : reads) onRead(std::move(read));
    if (!outcome.value("more", false)) return wallMs;
    outcome = evaluate(fmt::format("player.takeReads({})", kBatchBytes));
  }
}

void BrowserPlayer::send(std::string_view call, std::span<const Call> calls, size_t mostAttachedBytes) {
  // A restart was interrupted.
  if (!courier_) restart();
  for (auto next = calls.begin(); next != calls.end();) {
    Batch batch{std::string(call) + "'[", {}, mostAttachedBytes};
    std::string& text = batch.text;
    for (; next != calls.end() && text.size() + batch.bytes.size() < kBatchBytes; ++next) {
      fmt::format_to(std::back_inserter(text), "[\"{}\",{},{},[", nameOf(next->op), numberOf(next->self),
                     numberOf(next->result));
      for (const Value& argument : next->args) {
        if (&argument != next->args.data()) text += ',';
        appendValue(batch, argument);
      }
      text += "]],";
    }
    text.back() = ']';
    throwIfFailed(evaluate(text + "'," + courier_->pack(std::move(batch.bytes)) + ")"));
  }
}

void BrowserPlayer::appendValue(Batch& batch, const Value& value) {
  std::string& text = batch.text;
  const auto out = std::back_inserter(text);
  if (const auto* flag = value.getIf<bool>()) {
    text += *flag ? "true" : "false";
  } else if (const auto* number = value.getIf<double>()) {
    fmt::format_to(out, "{}", *number);
  } else if (const auto* string = value.getIf<std::string>()) {
    appendString(text, *string);
  } else if (const auto* id = value.getIf<ObjectId>()) {
    fmt::format_to(out, "{{\"$object\":{}}}", numberOf(*id));
  } else if (const auto* blob = value.getIf<Blob>(); blob && blob->size() > batch.mostAttachedBytes) {
    fmt::format_to(out, "{{\"$object\":{}}}", upload(*blob));
  } else if (blob) {
    fmt::format_to(out, "{{\"$bytes\":[{},{}]}}", batch.bytes.size(), batch.bytes.size() + blob->size());
    blob->forEachPiece([&](ByteView piece) { batch.bytes.insert(batch.bytes.end(), piece.begin(), piece.end()); });
  } else if (const auto* array = value.getIf<Array>()) {
    text += '[';
    for (const Value& element : *array) {
      if (&element != array->data()) text += ',';
      appendValue(batch, element);
    }
    text += ']';
  } else if (const auto* dict = value.getIf<Dict>()) {
    text += '{';
    for (const auto& member : *dict) {
      if (&member != dict->data()) text += ',';
      appendString(text, member.first);
      text += ':';
      appendValue(batch, member.second);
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
    evaluate(fmt::format("player.putBytes({},{},{},{})", id, blob.size(), offset,
                         courier_->pack({piece.begin(), piece.end()})));
    offset += piece.size();
  });
  return id;
}

}  // namespace framescope::frame
