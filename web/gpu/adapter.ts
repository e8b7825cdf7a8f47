// Chooses the adapter, and reads what it or a device allows.

/** A real GPU before a software one, and then core before compatibility mode. */
export async function bestAdapter(): Promise<GPUAdapter | null> {
  const atLevel = (featureLevel: string): Promise<GPUAdapter | null> =>
    navigator.gpu.requestAdapter({ powerPreference: 'high-performance', featureLevel });
  const isReal = (adapter: GPUAdapter | null): boolean => adapter !== null && !adapter.info?.isFallbackAdapter;
  const core = await atLevel('core');
  if (isReal(core)) return core;
  const compatible = await atLevel('compatibility');
  return isReal(compatible) ? compatible : (core ?? compatible);
}

export function limitsOf({ limits }: GPUDevice | GPUAdapter): Record<string, number> {
  const values: Record<string, number> = {};
  for (const name in limits) values[name] = limits[name as keyof GPUSupportedLimits] as number;
  return values;
}
