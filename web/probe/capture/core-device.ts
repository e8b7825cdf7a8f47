// A compatibility-mode device cannot read compressed textures back. So where the GPU can do more, the page gets a core
// device that shows the features and limits of the one that it asked for.
import { bare } from '../../gpu/bare';
import { limitsOf } from '../device-facts';
import { hookGetter, hookMethod, type Method } from '../hooks';

const CORE = 'core-features-and-limits';

type RequestAdapter = (options: GPURequestAdapterOptions) => Promise<GPUAdapter | null>;

/** For each adapter in compatibility mode, the way to ask for a core one. */
const coreAdapters = new WeakMap<GPUAdapter, () => ReturnType<RequestAdapter>>();
/** For each core device, the one that it stands in for. */
const askedDevices = new WeakMap<GPUDevice, GPUDevice>();

async function coreTwin(adapter: GPUAdapter, asked: GPUDevice, requestDevice: Method): Promise<GPUDevice | undefined> {
  const core = await coreAdapters.get(adapter)?.();
  const sameGpu = (['vendor', 'architecture', 'device'] as const).every((key) => core?.info[key] === adapter.info[key]);
  if (!core?.features.has(CORE) || !sameGpu) return undefined;
  const descriptor = {
    label: asked.label,
    defaultQueue: { label: asked.queue.label },
    requiredFeatures: [...asked.features],
    requiredLimits: limitsOf(asked),
  };
  return (requestDevice.call(core, descriptor) as Promise<GPUDevice>).catch(() => undefined);
}

/** Set these beneath the hooks that record, which must see only the device that the page gets. */
export function hookCompatibilityMode(): void {
  hookMethod('GPU', 'requestAdapter', (inner) => {
    return function (this: GPU, ...args: [GPURequestAdapterOptions?]): ReturnType<RequestAdapter> {
      const request = inner.bind(this) as RequestAdapter;
      const answer = inner.apply(this, args) as ReturnType<RequestAdapter>;
      const options = { ...args[0] };
      if (options.featureLevel !== 'compatibility') return answer;
      return answer.then((adapter) => {
        if (adapter) coreAdapters.set(adapter, () => request({ ...options, featureLevel: 'core' }));
        return adapter;
      });
    };
  });
  hookMethod('GPUAdapter', 'requestDevice', (inner) => {
    return function (this: GPUAdapter, ...args: unknown[]): Promise<GPUDevice> {
      const answer = inner.apply(this, args) as Promise<GPUDevice>;
      if (!coreAdapters.has(this)) return answer;
      return answer.then(async (asked) => {
        const twin = asked.features.has(CORE) ? undefined : await coreTwin(this, asked, inner);
        if (!twin) return asked;
        askedDevices.set(twin, asked);
        bare(asked).destroy();
        return twin;
      });
    };
  });
  for (const name of ['features', 'limits']) {
    hookGetter('GPUDevice', name, (inner) => {
      return function (this: GPUDevice): unknown {
        return inner.call(askedDevices.get(this) ?? this);
      };
    });
  }
}
