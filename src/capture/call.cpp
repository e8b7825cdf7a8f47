#include "capture/call.hpp"

#include <unordered_map>

namespace framescope::capture {
namespace {

struct OpInfo {
  std::string_view name;
  Role role;
  bool returnsObject;
};

constexpr OpInfo kOps[] = {
#define FRAMESCOPE_OP(identifier, name, role, returns) {name, Role::role, returns},
#include "ops.inc"
#undef FRAMESCOPE_OP
};

}  // namespace

std::string_view nameOf(Op op) { return kOps[static_cast<size_t>(op)].name; }
Role roleOf(Op op) { return kOps[static_cast<size_t>(op)].role; }
bool returnsObject(Op op) { return kOps[static_cast<size_t>(op)].returnsObject; }

std::optional<Op> opNamed(std::string_view name) {
  static const auto byName = [] {
    std::unordered_map<std::string_view, Op> ops;
    for (const OpInfo& op : kOps) ops.emplace(op.name, static_cast<Op>(&op - kOps));
    return ops;
  }();
  const auto found = byName.find(name);
  return found == byName.end() ? std::nullopt : std::optional(found->second);
}

const Value& Call::arg(size_t index) const {
  static const Value missing;
  return index < args.size() ? args[index] : missing;
}

Value& Call::editArg(size_t index) {
  if (index >= args.size()) args.resize(index + 1);
  return args[index];
}

}  // namespace framescope::capture
