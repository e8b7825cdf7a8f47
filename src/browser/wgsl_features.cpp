#include "browser/wgsl_features.hpp"

#include "base/json.hpp"
#include "browser/launch.hpp"
#include "browser/tab.hpp"

namespace framescope::browser {
namespace {

constexpr const char* kFindRefused = R"((async () => {
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance', featureLevel: 'compatibility' });
  const device = await adapter?.requestDevice();
  if (!device) return [];
  device.pushErrorScope('validation');
  const refused = await Promise.all([...navigator.gpu.wgslLanguageFeatures].map(async (name) => {
    const { messages } = await device.createShaderModule({ code: `requires ${name};` }).getCompilationInfo();
    return messages.some(({ type }) => type === 'error') ? [name] : [];
  }));
  device.destroy();
  return refused.flat();
})())";

}  // namespace

std::vector<std::string> unshippedWgslFeatures(Browser& browser) {
  if (!browser.hasWebGpu() || !hidesExperiments(browser.options())) return {};
  Tab tab(browser);
  tab.showHtml("<title>framescope</title>");
  return tab.evaluate(kFindRefused).get<std::vector<std::string>>();
}

}  // namespace framescope::browser
