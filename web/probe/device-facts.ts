// What the capture probe and the live probe both need to know of devices and resources.

export function limitsOf({ limits }: GPUDevice | GPUAdapter): Record<string, number> {
  const values: Record<string, number> = {};
  for (const name in limits) values[name] = limits[name as keyof GPUSupportedLimits] as number;
  return values;
}

/** Whether flags may be added to a descriptor's usage. One with no valid usage must still fail. */
export const isUsage = (usage: number): boolean => usage >= 1 && usage < 1 << 16;

/** A buffer's usage with what reading it back needs. MAP_READ allows no more. */
export const readableBufferUsage = (usage: number): number =>
  usage & GPUBufferUsage.MAP_READ ? usage : usage | GPUBufferUsage.COPY_SRC;
