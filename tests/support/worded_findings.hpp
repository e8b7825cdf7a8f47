#pragma once

#include "advise/finding.hpp"

namespace framescope::test {

/// A finding with the words of all its evidence.
struct WordedFinding : advise::Finding {
  std::vector<std::string> lines;
};

inline std::vector<WordedFinding> wordedFindings(const advise::Facts& facts) {
  std::vector<WordedFinding> worded;
  for (const advise::Finding& finding : findingsOf(facts)) {
    worded.push_back({finding});
    for (const advise::Evidence& evidence : finding.evidence) {
      const advise::Words words = evidence.wordsFor(&facts);
      worded.back().lines.push_back(words.text);
      worded.back().lines.insert(worded.back().lines.end(), words.details.begin(), words.details.end());
    }
  }
  return worded;
}

}  // namespace framescope::test
