#include "advise/budget.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "advise/amounts.hpp"
#include "base/error.hpp"
#include "base/json.hpp"

namespace framescope::advise {
namespace {

using Unit = Limit::Unit;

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
  const auto known = std::ranges::find(knownLimits(), key, &Limit::key);
  if (known == knownLimits().end())
    throw inputError("{} is an unknown key. The limits are {}", toText(key.substr(0, 60)), Budget::keysText());
  const auto add = [&](const std::string& name, const Json& amount) {
    Limit& limit = budget.limits.emplace_back(*known);
    limit.name = name;
    limit.most = amountOf(amount, name.empty() ? key : name, limit.unit);
  };
  if (key != "passMs") return add("", value);
  if (!value.is_object())
    throw inputError(R"("passMs" must give each pass's name its limit, such as {{"shadows": 2}})");
  for (const auto& [name, ms] : value.items()) add(name, ms);
}

}  // namespace

const std::vector<Limit>& knownLimits() {
  using enum Limit::Needs;
  static const std::vector<Limit> limits{{"frameMs", Unit::Milliseconds, Timing},
                                         {"passMs", Unit::Milliseconds, Timing},
                                         {"draws", Unit::Count, Capture, "many-draws"},
                                         {"dispatches", Unit::Count, Capture},
                                         {"passes", Unit::Count, Capture},
                                         {"triangles", Unit::Count, Workload},
                                         {"pipelines", Unit::Count, Capture},
                                         {"memoryBytes", Unit::Bytes, Capture},
                                         {"textureBytes", Unit::Bytes, Capture},
                                         {"bufferBytes", Unit::Bytes, Capture},
                                         {"uploads", Unit::Count, Capture, "uploads"},
                                         {"uploadBytes", Unit::Bytes, Capture, "uploads"},
                                         {"scriptMs", Unit::Milliseconds, Watch, "hot-script"},
                                         {"p95Ms", Unit::Milliseconds, Watch, "hitch"},
                                         {"p99Ms", Unit::Milliseconds, Watch, "hitch"},
                                         {"hitches", Unit::Count, Watch, "hitch"},
                                         {"leaks", Unit::Count, Watch, "leak"},
                                         {"errors", Unit::Count, Watch, "page-error"}};
  return limits;
}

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

bool Budget::needs(Limit::Needs what) const { return std::ranges::count(limits, what, &Limit::needs) > 0; }

std::string Budget::text() const {
  std::string lines;
  for (const Limit& limit : limits) {
    if (limit.name.empty())
      lines += fmt::format("{}  \"{}\": {:.15g}", lines.empty() ? "" : ",\n", limit.key, limit.most);
  }
  return "{\n" + lines + "\n}\n";
}

std::string Budget::keysText() {
  std::string list;
  for (const Limit& limit : knownLimits()) list += (list.empty() ? "" : ", ") + limit.key;
  return list;
}

}  // namespace framescope::advise
