// Other sizes for a workgroup whose invocations do not work together.
#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {

void workgroupSizes(const Survey& survey, std::vector<Rewrite>& found) {
  if (!survey.program.freeWorkgroup) return;
  const auto& [arguments, own] = *survey.program.freeWorkgroup;
  const bool isSmall = own[0] * own[1] * own[2] < 32;
  using Size = std::array<uint32_t, 3>;
  for (const Size size : {Size{64, 1, 1}, Size{8, 8, 1}, Size{256, 1, 1}, Size{16, 16, 1}}) {
    if (size == own || own[2] > 1 || (own[1] > 1 && size[1] == 1)) continue;
    const std::string text = size[1] == 1 ? std::to_string(size[0]) : fmt::format("{}, {}", size[0], size[1]);
    found.push_back(survey.rewrite("workgroup-size", arguments, isSmall ? 0.8 : 0.2));
    found.back().options.push_back(
        {.text = fmt::format("use `@workgroup_size({})`, and dispatch as many invocations as before", text),
         .edits = {{arguments, text}},
         .workgroupSize = size});
  }
}

}  // namespace framescope::shader::outline
