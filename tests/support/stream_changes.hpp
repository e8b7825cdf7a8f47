#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "frame/names.hpp"

namespace framescope::test {

/// What a rewrite did to a stream, a call to a line: "+" is added, "-" is removed and "~" is changed. The original's
/// objects go by their labels, and the rewrite's own are new1, new2 and so on.
class StreamChanges {
 public:
  StreamChanges(const CallStream& before, const CallStream& after) {
    for (const Calls* calls : {&before.setup, &before.frame}) {
      for (const Call& call : *calls) originals_[call.result] = &call;
    }
    compare(before.setup, after.setup);
    compare(before.frame, after.frame);
  }

  /// Begins with a line break, as a raw string in a test does.
  const std::string& text() const { return text_; }

 private:
  static std::string labelOf(const Call& call) { return std::string(call.arg(0).getIf<Dict>() ? call.label() : ""); }

  std::string name(ObjectId id) {
    if (const auto found = originals_.find(id); found != originals_.end())
      return labelOf(*found->second).empty() ? "unlabelled" : labelOf(*found->second);
    return fmt::format("new{}", added_.try_emplace(id, added_.size() + 1).first->second);
  }

  std::string show(const Value& value) {
    if (const auto* flag = value.getIf<bool>()) return *flag ? "true" : "false";
    if (const auto* number = value.getIf<double>()) return fmt::format("{:g}", *number);
    if (const auto* text = value.getIf<std::string>()) return text->find("fn ") == std::string::npos ? *text : "WGSL";
    if (const auto* id = value.getIf<ObjectId>()) return name(*id);
    if (const auto* blob = value.getIf<Blob>()) return fmt::format("{} bytes", blob->size());
    if (const auto* array = value.getIf<Array>()) return "[" + list(*array) + "]";
    if (value.isNull()) return "none";
    std::string text;
    for (const auto& [key, member] : value.members()) {
      if (!member.isNull()) text += fmt::format("{}{}={}", text.empty() ? "" : " ", key, show(member));
    }
    return "{" + text + "}";
  }

  std::string list(const Array& values) {
    std::string text;
    for (const Value& value : values) text.append(text.empty() ? "" : " ").append(show(value));
    return text;
  }

  /// Names each changed member by its own key, and an argument by its index.
  std::string differences(const std::string& key, const Value& old, const Value& now) {
    if (old == now || (old.isNull() && now == Value(Array{}))) return "";
    std::string text;
    if (old.getIf<Dict>() && now.getIf<Dict>()) {
      for (const auto& [member, value] : old.members()) text += differences(member, value, now[member]);
      for (const auto& [member, value] : now.members()) {
        if (!old.has(member)) text += differences(member, {}, value);
      }
    } else if (old.getIf<Array>() && now.getIf<Array>() && old.elements().size() == now.elements().size()) {
      if (old[size_t{0}].getIf<double>()) return fmt::format(" {}={}", key, show(now));
      for (size_t index = 0; index < old.elements().size(); ++index) text += differences(key, old[index], now[index]);
    } else {
      text = fmt::format(" {}={}", key, show(now));
    }
    return text;
  }

  std::string differences(const Call& old, const Call& now) {
    const bool described = old.args.size() == 1 && old.arg(0).getIf<Dict>();
    return described ? differences("", old.arg(0), now.arg(0)) : " " + list(now.args);
  }

  std::string title(const Call& call) {
    if (call.result != ObjectId::None) return name(call.result);
    if (call.op == Op::contents || call.op == Op::read) return fmt::format("{} {}", nameOf(call.op), name(call.self));
    return std::string(nameOf(call.op)) + (call.event ? fmt::format("#{}", call.event) : "");
  }

  std::string addition(const Call& call) {
    std::string head = title(call);
    if (call.op == Op::contents) return head + " " + show(call.arg(1));
    if (call.op == Op::read) return head;
    if (call.result == ObjectId::None) return call.args.empty() ? head : head + " " + list(call.args);
    for (const auto& [id, original] : originals_) {
      if (original->op == call.op && !labelOf(call).empty() && labelOf(*original) == labelOf(call))
        return fmt::format("{} like {}{}", head, name(id), differences(*original, call));
    }
    const bool hasOwner = call.op == Op::createView || call.op == Op::getBindGroupLayout;
    const std::string owner = hasOwner ? name(call.self) + "." : "";
    return fmt::format("{} {}{} {}", head, owner, nameOf(call.op), list(call.args));
  }

  /// Lines the two up by their longest common subsequence, in which equal calls count for more than changed ones.
  void compare(const Calls& old, const Calls& now) {
    const auto likeness = [&](size_t i, size_t j) {
      const Call &a = old[i], &b = now[j];
      return a.op != b.op || a.result != b.result || a.event != b.event || a.self != b.self ? 0 : 1 + (a == b);
    };
    std::vector<std::vector<int>> best(old.size() + 1, std::vector<int>(now.size() + 1));
    for (size_t i = old.size(); i-- > 0;) {
      for (size_t j = now.size(); j-- > 0;)
        best[i][j] = std::max({best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + likeness(i, j)});
    }
    for (size_t i = 0, j = 0; i < old.size() || j < now.size();) {
      const int like = i < old.size() && j < now.size() ? likeness(i, j) : 0;
      if (like > 0 && best[i][j] == best[i + 1][j + 1] + like) {
        if (like == 1) {
          const std::string changes =
              old[i].op == Op::contents ? " " + show(now[j].arg(1)) : differences(old[i], now[j]);
          if (!changes.empty()) text_ += fmt::format("\n~ {}{}", title(now[j]), changes);
        }
        ++i;
        ++j;
      } else if (j == now.size() || (i < old.size() && best[i][j] == best[i + 1][j])) {
        text_ += "\n- " + title(old[i++]);
      } else {
        text_ += "\n+ " + addition(now[j++]);
      }
    }
  }

  std::map<ObjectId, const Call*> originals_;
  std::map<ObjectId, size_t> added_;
  std::string text_;
};

}  // namespace framescope::test
