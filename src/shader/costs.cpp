#include "shader/costs.hpp"

#include <algorithm>
#include <numeric>

namespace framescope::shader {

std::string_view operationName(Operation operation) {
  constexpr std::array<std::string_view, kOperationCount> kNames{
      "arithmetic",           "integerDivide", "crossLane",     "divide",        "squareRoot",      "trigonometric",
      "inverseTrigonometric", "exponential",   "uniformLoad",   "indexedLocal",  "workgroupAccess", "storageLoad",
      "storageStore",         "branch",        "textureSample", "nearestSample", "compareSample",   "mipBlend",
      "srgbDecode",           "textureLoad",   "textureStore",  "atomic",        "barrier"};
  return kNames[static_cast<size_t>(operation)];
}

void OperationMix::add(const OperationMix& other, double times) {
  for (size_t i = 0; i < kOperationCount; ++i) values[i] += other.values[i] * times;
}

double OperationMix::dot(const OperationMix& other) const {
  double sum = 0;
  for (size_t i = 0; i < kOperationCount; ++i) sum += values[i] * other.values[i];
  return sum;
}

Cost& Cost::operator+=(const Cost& other) {
  for (double Cost::*part : {&Cost::arithmetic, &Cost::transcendental, &Cost::texture, &Cost::memory,
                             &Cost::synchronisation, &Cost::idleLanes}) {
    this->*part += other.*part;
  }
  return *this;
}

std::optional<double> StageCosts::activeLanes(Executions executions) const {
  if (executions.waves == 0) return std::nullopt;
  return std::min(1.0, static_cast<double>(executions.lanes) / (static_cast<double>(executions.waves) * waveSize));
}

std::vector<const LineProfile*> StageCosts::hottestLines(size_t count) const {
  std::vector<const LineProfile*> hottest;
  for (const LineProfile& line : lines) {
    if (line.cost.total() > 0) hottest.push_back(&line);
  }
  std::ranges::stable_sort(hottest, std::greater(), [](const LineProfile* line) { return line->cost.total(); });
  hottest.resize(std::min(count, hottest.size()));
  return hottest;
}

}  // namespace framescope::shader
