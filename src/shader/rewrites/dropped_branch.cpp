// A branch whose work does not show.
#include "shader/rewrites/survey.hpp"

namespace framescope::shader::outline {

void droppedBranches(const Survey& survey, std::vector<Rewrite>& found) {
  for (const Site& site : survey.sites) {
    const Stmt& stmt = *site.stmt;
    // Which way a uniform sends it is the page's choice, and may change.
    if (stmt.kind != Stmt::Kind::If || !site.isInBlock() || isUniform(*stmt.value) || !effectsOf(*stmt.value).isPure())
      continue;
    for (const auto& [dropped, kept] : {std::pair(stmt.body, stmt.otherwise), std::pair(stmt.otherwise, stmt.body)}) {
      if (!dropped || effectsOf(*dropped).acts || effectsOf(*dropped).jumps) continue;
      const Range all = survey.program.written(stmt.range), part = kept ? survey.program.written(kept->range) : all;
      TextEdits edits = kept ? TextEdits{{{all.begin, part.begin}, ""}, {{part.end, all.end}, ""}}
                             : TextEdits{survey.remove(stmt.range)};
      std::erase_if(edits, [](const TextEdit& edit) { return edit.range.begin == edit.range.end; });
      survey.removeFeeders(*stmt.value, edits);
      const double share = survey.shareOf(site, survey.costOf(*dropped)) / 2 + survey.shareFreedBy(site, *stmt.value);
      found.push_back(survey.rewrite("dropped-branch", stmt.range, share));
      found.back().options.push_back(
          {fmt::format("leave out what is done {} {}", dropped == stmt.body ? "if" : "unless",
                       survey.quoted(stmt.value->range)),
           std::move(edits)});
    }
  }
}

}  // namespace framescope::shader::outline
