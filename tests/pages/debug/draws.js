// The draws of both pages, in order: a triangle that shows, and then one for each reason not to.
const placed = (x, z, scale = 1, w = 1) => [scale, 0, 0, 0, 0, Math.abs(scale), 0, 0, 0, 0, 1, 0, x, 0, z, w];

export const corners = [-0.5, -0.5, 0.5, -0.5, 0, 0.5];
export const indices = [2, 0, 1];
export const draws = [
  { name: 'shown', model: placed(0, 0.5), instances: 2 },
  { name: 'empty', count: 0 },
  { name: 'degenerate', model: placed(0, 0.25, 0) },
  { name: 'behind-camera', model: placed(0, 0.25, 1, -1) },
  { name: 'off-screen', model: placed(5, 0.25) },
  { name: 'back-facing', model: placed(0, 0.25, -1) },
  { name: 'scissored' },
  { name: 'depth-test', model: placed(0, 0.75) },
  { name: 'stencil-test' },
  { name: 'discarded' },
  { name: 'masked' },
].map((draw) => ({ model: placed(0, 0.25), count: 3, instances: 1, ...draw }));
