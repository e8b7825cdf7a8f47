// Any text must give an error or a module, and a valid module must bear every transformation.
#include "shader/glsl/profile/cost_model.hpp"
#include "shader/glsl/profile/cut.hpp"
#include "shader/glsl/profile/loop_guard.hpp"
#include "shader/weights.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace framescope::glsl;
  const Module module(std::string(reinterpret_cast<const char*>(data), size),
                      size % 2 ? Stage::Vertex : Stage::Fragment);
  module.errorText("input");
  if (!module.valid()) return 0;
  const CountingShader counting = addCounting(module, 4);
  const CostModel costs(module, counting.plan, std::vector<uint64_t>(counting.plan.counters, 3), typicalWeights());
  costs.costs();
  for (const Region& region : costs.topRegions(3)) costs.costByLine(region);
  for (const Stmt* stmt : module.main().body->children) cutStatement(module, *stmt);
  emptiedShader(module);
  forHalfResolution(module);
  watchLoops(module, Loops::All, 100);
  branchesOnData(module);
  return 0;
}
