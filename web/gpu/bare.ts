// Calls WebGPU as the browser defined it, past our own hooks and any that the page adds.
import schema from 'generated:webgpu';
import { beneathHooks, prototypeOf, type Method } from '../probe/core/hooks';

const natives: Record<string, Record<string | symbol, Method | undefined>> = {};
for (const { owner, name } of schema.methods) {
  (natives[owner] ??= {})[name] = beneathHooks((prototypeOf(owner) as Record<string, Method> | undefined)?.[name]);
}

/** The name of an object's interface, such as "GPUBuffer". Unlike instanceof, it works across frames. */
export function interfaceOf(object: object): string {
  return (object as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? '';
}

const handler: ProxyHandler<object> = {
  get: (target, key): unknown => natives[interfaceOf(target)]?.[key]?.bind(target) ?? Reflect.get(target, key),
};

export function bare<T extends object>(object: T): T {
  return new Proxy(object, handler) as T;
}

/** Runs `work`, keeping its errors from the page, and gives the first one's message. */
export function errorOf(device: GPUDevice, work: () => void): Promise<string | undefined> {
  const filters = ['out-of-memory', 'internal', 'validation'] as const;
  for (const filter of filters) bare(device).pushErrorScope(filter);
  let thrown: string | undefined;
  try {
    work();
  } catch (exception) {
    thrown = String(exception);
  }
  return Promise.all(filters.map(() => bare(device).popErrorScope())).then(
    // Running out of memory causes validation errors, so it is the one to tell.
    (errors) => thrown ?? errors.findLast((error) => error !== null)?.message,
    String,
  );
}

export function submitCommands<Result>(device: GPUDevice, encode: (encoder: GPUCommandEncoder) => Result): Result {
  const encoder = bare(bare(device).createCommandEncoder());
  const result = encode(encoder);
  bare(device.queue).submit([encoder.finish()]);
  return result;
}
