// Chromium's own WGSL compiler, as a judge of shader text.
import { launchBrowser, root, serve } from './run.mjs';

/** `errors(sources)` gives the compiler's first error for each source, or '' where it has none. */
export async function openCompiler() {
  const server = await serve(root, { routes: { '/blank.html': '<!doctype html>' } });
  const browser = await launchBrowser();
  const tab = await browser.newPage();
  await tab.goto(`${server.url}/blank.html`);
  await tab.evaluate(async () => {
    const adapter = await navigator.gpu.requestAdapter();
    // Experimental features come and go, and no page can count on them.
    const requiredFeatures = [...adapter.features].filter((name) => !name.startsWith('chromium-'));
    globalThis.device = await adapter.requestDevice({ requiredFeatures });
  });
  const compileAll = (sources) =>
    Promise.all(
      sources.map(async (code) => {
        globalThis.device.pushErrorScope('validation');
        globalThis.device.createShaderModule({ code });
        return (await globalThis.device.popErrorScope())?.message ?? '';
      }),
    );
  return {
    version: browser.version(),
    errors: async (sources) => (sources.length > 0 ? tab.evaluate(compileAll, sources) : []),
    close: () => browser.close().then(server.close),
  };
}
