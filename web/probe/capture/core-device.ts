// A compatibility-mode device cannot read compressed textures back. So where the GPU can do more, the page gets a core
// device that shows the features and limits of the one that it asked for.
import { limitsOf } from '../../gpu/adapter';
import { bare } from '../../gpu/bare';
import type { Hooks } from '../core/hooks';

const CORE = 'core-features-and-limits';

/** For each adapter in compatibility mode, the way to ask for a core one. */
const coreAdapters = new WeakMap<GPUAdapter, () => Promise<GPUAdapter | null>>();
/** For each core device, the one that it stands in for. */
const askedDevices = new WeakMap<GPUDevice, GPUDevice>();

/** The device to give the page. */
async function coreTwin(adapter: GPUAdapter, asked: GPUDevice): Promise<GPUDevice> {
  if (asked.features.has(CORE)) return asked;
  const core = await coreAdapters.get(adapter)?.();
  const sameGpu = (['vendor', 'architecture', 'device'] as const).every((key) => core?.info[key] === adapter.info[key]);
  if (!core?.features.has(CORE) || !sameGpu) return asked;
  const descriptor = {
    label: asked.label,
    defaultQueue: { label: asked.queue.label },
    requiredFeatures: [...asked.features] as GPUFeatureName[],
    requiredLimits: limitsOf(asked),
  };
  const request = bare(core).requestDevice(descriptor);
  const twin = await request.catch(() => undefined);
  if (!twin) return asked;
  askedDevices.set(twin, asked);
  bare(asked).destroy();
  return twin;
}

/** Set these beneath the hooks that record, which must see only the device that the page gets. */
export function hookCompatibilityMode(hooks: Hooks): void {
  const { guard } = hooks;
  hooks.around('GPU', 'requestAdapter', (gpu: GPU, [given]: [GPURequestAdapterOptions?]) => {
    const options = { ...given };
    if (options.featureLevel !== 'compatibility') return undefined;
    const requestCore = (): Promise<GPUAdapter | null> =>
      bare(gpu).requestAdapter({ ...options, featureLevel: 'core' });
    return (answer: Promise<GPUAdapter | null>) =>
      guard.resolved(answer, (adapter) => adapter && coreAdapters.set(adapter, requestCore));
  });
  hooks.around('GPUAdapter', 'requestDevice', (adapter: GPUAdapter) => {
    if (!coreAdapters.has(adapter)) return undefined;
    const twinOf = (asked: GPUDevice): Promise<GPUDevice> =>
      coreTwin(adapter, asked).catch((fault: unknown) => {
        guard.report(fault, 'requestDevice');
        return asked;
      });
    return (answer: Promise<GPUDevice>) => answer.then(twinOf);
  });
  hooks.wrapGetter('GPUDevice', 'features limits', (inner) => {
    return function (this: GPUDevice): unknown {
      return inner.call(askedDevices.get(this) ?? this);
    };
  });
}
