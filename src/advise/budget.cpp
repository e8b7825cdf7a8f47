#include "advise/budget.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "advise/amounts.hpp"
#include "base/json.hpp"

namespace framescope::advise {
namespace {

using Unit = Limit::Unit;

constexpr std::pair<std::string_view, Unit> kBudgetKeys[] = {
    {"frameMs", Unit::Milliseconds}, {"passMs", Unit::Milliseconds}, {"draws", Unit::Count},
    {"dispatches", Unit::Count},     {"passes", Unit::Count},        {"memoryBytes", Unit::Bytes},
    {"textureBytes", Unit::Bytes},   {"bufferBytes", Unit::Bytes},   {"uploadBytes", Unit::Bytes}};
constexpr int kMostBudgetDepth = 4;

Json parseStrictly(std::string_view text) {
  std::vector<std::set<std::string>> keys;
  const auto watch = [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kMostBudgetDepth) throw inputError("it nests deeper than a budget does");
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key && !keys.back().insert(parsed).second)
      throw inputError("it gives {} twice. Keep one", toText(parsed));
    return true;
  };
  try {
    return Json::parse(text, watch, true, true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw inputError("it is not valid JSON: {}", message.substr(message.find("] ") + 2, 200));
  }
}

double amountOf(const Json& value, const std::string& key, Unit unit) {
  double amount = value.is_number() ? value.get<double>() : NAN;
  if (value.is_string() && unit != Unit::Count) {
    const auto& text = value.get_ref<const std::string&>();
    amount = (unit == Unit::Bytes ? parseSize(text) : parseMs(text)).value_or(NAN);
  }
  if (amount >= 0 && (unit == Unit::Milliseconds || amount == std::floor(amount))) return amount;
  constexpr std::string_view kWanted[] = {
      "a number of milliseconds, such as 16.6", "a whole number, such as 500",
      R"(a whole number of bytes, or a size such as "256 MiB" or "1.5 MB", with no commas)"};
  throw inputError("{} is {}, but must be {}", toText(key), toText(value).substr(0, 60),
                   kWanted[static_cast<size_t>(unit)]);
}

void addLimits(Budget& budget, const std::string& key, const Json& value) {
  const auto* known = std::ranges::find(kBudgetKeys, key, &std::pair<std::string_view, Unit>::first);
  if (known == std::end(kBudgetKeys)) {
    std::string list;
    for (const auto& [name, unit] : kBudgetKeys) list += fmt::format("{}{}", list.empty() ? "" : ", ", name);
    throw inputError("{} is an unknown key. The limits are {}", toText(key.substr(0, 60)), list);
  }
  if (key != "passMs") return budget.limits.push_back({key, "", known->second, amountOf(value, key, known->second)});
  if (!value.is_object())
    throw inputError(R"("passMs" must give each pass's name its limit, such as {{"shadows": 2}})");
  for (const auto& [name, ms] : value.items())
    budget.limits.push_back({key, name, Unit::Milliseconds, amountOf(ms, name, Unit::Milliseconds)});
}

/// The outermost passes and debug groups of that name.
std::vector<EventId> scopesNamed(const frame::Model& model, std::string_view name) {
  std::vector<EventId> found;
  uint32_t after = 0;
  for (const frame::Event& event : model.events()) {
    if (!event.isScope() || event.call < after || (model.labelOf(event) != name && model.nameOf(event) != name))
      continue;
    found.push_back(event.id);
    after = event.end;
  }
  return found;
}

stats::Interval timeOf(const Limit& limit, const frame::Model& model, const measure::Timing& timing) {
  if (timing.method == measure::TimingMethod::WallClock)
    throw browserError("{} gave no timestamps, so GPU time cannot be checked. Take \"{}\" out of the budget",
                       timing.adapter.name(), limit.key);
  std::vector<std::optional<stats::Estimate>> parts;
  if (limit.key == "frameMs") parts.push_back(timing.frameMs);
  for (const EventId id : limit.key == "passMs" ? scopesNamed(model, limit.name) : std::vector<EventId>{})
    parts.push_back(timing.events.at(id).ms);
  stats::Interval ms;
  const double frames = model.framesOrOne();
  for (const auto& part : parts) {
    if (!part)
      throw browserError("the time for \"{}\" could not be measured. `framescope time` says why",
                         limit.name.empty() ? limit.key : limit.name);
    ms = {ms.value + part->median / frames, ms.low + part->low / frames, ms.high + part->high / frames};
  }
  return ms;
}

/// Memory is that of the whole capture, and the rest is of the frame that has most.
uint64_t countOf(std::string_view key, const frame::OpenCapture& capture) {
  if (key == "uploadBytes") return std::ranges::max(capture.traffic(), {}, &frame::Traffic::uploadBytes).uploadBytes;
  if (key.ends_with("Bytes")) {
    const results::Memory memory = capture.info().memory;
    return key == "textureBytes" ? memory.textureBytes : key == "bufferBytes" ? memory.bufferBytes : memory.totalBytes;
  }
  using frame::EventKind;
  const EventKind kind = key == "draws" ? EventKind::Draw : key == "passes" ? EventKind::Pass : EventKind::Dispatch;
  std::vector<uint64_t> counts(capture.model().frames() + 1);
  for (const frame::Event& event : capture.model().events()) counts[event.frame] += event.kind == kind;
  return std::ranges::max(counts);
}

}  // namespace

Budget Budget::parse(std::string_view text, std::string_view fileName) {
  try {
    const Json json = parseStrictly(text);
    if (!json.is_object()) throw inputError(R"(it must be one object, such as {{"frameMs": 8, "draws": 500}})");
    Budget budget;
    for (const auto& [key, value] : json.items()) addLimits(budget, key, value);
    if (budget.limits.empty()) throw inputError(R"(it sets no limit. Add one, such as "draws": 500)");
    return budget;
  } catch (const Error& error) {
    throw inputError("cannot use the budget {}: {}", fileName, error.what());
  }
}

void Budget::checkNames(const frame::Model& model) const {
  for (const Limit& limit : limits) {
    if (limit.key != "passMs" || !scopesNamed(model, limit.name).empty()) continue;
    throw inputError(
        "the budget limits \"{}\", but the capture has no such pass or debug group. `framescope events` lists them",
        limit.name);
  }
}

bool Budget::needsTiming() const { return std::ranges::count(limits, Unit::Milliseconds, &Limit::unit) > 0; }

std::vector<Verdict> checkBudget(const Budget& budget, const frame::OpenCapture& capture,
                                 const measure::Timing* timing) {
  std::vector<Verdict> verdicts;
  for (const Limit& limit : budget.limits) {
    if (limit.unit == Unit::Milliseconds) {
      verdicts.push_back({limit, timeOf(limit, capture.model(), *timing)});
      continue;
    }
    const auto value = static_cast<double>(countOf(limit.key, capture));
    verdicts.push_back({limit, {value, value, value}});
  }
  return verdicts;
}

}  // namespace framescope::advise
