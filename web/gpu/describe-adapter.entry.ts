// Tells browser::Browser which adapter a player would get, in the form that AdapterInfo::fromJson reads.
import { bestAdapter, limitsOf } from './adapter';

const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;

async function describeAdapter(): Promise<object | null> {
  if (!navigator.gpu) return null;
  // The GPU process may restart just after launch, so a first refusal is not final.
  const adapter = (await bestAdapter()) ?? (await new Promise((done) => setTimeout(done, 300)).then(bestAdapter));
  if (!adapter) return null;
  // Older browsers have no info, and mark the adapter itself as a fallback.
  const info: Partial<GPUAdapterInfo> & { type?: string } = adapter.info ?? {};
  const { vendor, architecture, device, description, type } = info;
  const fallback = info.isFallbackAdapter ?? (adapter as { isFallbackAdapter?: boolean }).isFallbackAdapter;
  const software = Boolean(fallback) || type === 'CPU' || SOFTWARE.test(`${architecture} ${description}`);
  const [features, limits] = [[...adapter.features].sort(), limitsOf(adapter)];
  return { vendor, architecture, device, description, software, features, limits };
}

Object.assign(globalThis, { describeAdapter });
