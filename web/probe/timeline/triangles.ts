// How many triangles a WebGL draw asks for.

const [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN] = [4, 5, 6];

function inOneInstance(mode: unknown, vertices: number): number {
  if (mode === TRIANGLES) return Math.floor(vertices / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, vertices - 2) : 0;
}

export function trianglesOf(call: string, args: unknown[]): number {
  const [indexed, instanced] = [call.includes('Elements'), call.includes('Instanced')];
  if (!call.startsWith('multi')) {
    const vertices = Number(args[call === 'drawRangeElements' ? 3 : indexed ? 1 : 2]);
    return inOneInstance(args[0], vertices) * (instanced ? Number(args[indexed ? 4 : 3]) : 1) || 0;
  }
  // Each list is followed by the offset at which it starts.
  const entry = (at: number, draw: number): number => (args[at] as number[])[Number(args[at + 1]) + draw] ?? 0;
  const instancesAt = indexed ? 6 : 5;
  let triangles = 0;
  for (let draw = 0; draw < Number(args[instanced ? instancesAt + 2 : instancesAt]); draw++)
    triangles += inOneInstance(args[0], entry(indexed ? 1 : 3, draw)) * (instanced ? entry(instancesAt, draw) : 1);
  return triangles;
}
