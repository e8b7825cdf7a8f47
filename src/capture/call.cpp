#include "capture/call.hpp"

#include <iterator>

namespace framescope::capture {
namespace {

struct OpInfo {
  std::string_view name;
  Role role;
  bool returnsObject;
};

constexpr OpInfo kOps[] = {
#define FRAMESCOPE_OP(name, role, returns) {#name, Role::role, returns},
#include "webgpu_ops.inc"
#undef FRAMESCOPE_OP
};

}  // namespace

std::string_view nameOf(Op op) { return kOps[static_cast<size_t>(op)].name; }
Role roleOf(Op op) { return kOps[static_cast<size_t>(op)].role; }
bool returnsObject(Op op) { return kOps[static_cast<size_t>(op)].returnsObject; }

std::optional<Op> opNamed(std::string_view name) {
  for (size_t index = 0; index < std::size(kOps); ++index) {
    if (kOps[index].name == name) return static_cast<Op>(index);
  }
  return std::nullopt;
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
