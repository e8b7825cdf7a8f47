// A wireframe that can be orbited, with the view's frustum round it.
import type { DrawnMesh, Numbers } from '../../../../api/results';

type Point = [number, number, number];
export interface Orbit {
  yaw: number;
  pitch: number;
  zoom: number;
}
export interface Wireframe {
  points: Point[];
  primitives: number[][];
  /** Its eight corners. */
  frustum: Point[];
}

const mostPrimitives = 20_000;
const frustumEdges = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((from) =>
  [1, 2, 4].filter((bit) => !(from & bit)).map((bit) => [from, from | bit]),
);

export function wireframeBefore({ inputPositions, primitives }: DrawnMesh): Wireframe {
  const pointOf = ([x, y, z = 0]: Numbers): Point => [Number(x), Number(y), Number(z)];
  return { points: inputPositions.map(pointOf), primitives, frustum: [] };
}

/** Under a perspective, w is the distance from the camera. So what is behind the camera is drawn behind it. */
export function wireframeAfter({ positions, primitives, nearest }: DrawnMesh): Wireframe {
  const clip = positions.map((position) => position.map(Number));
  const isFlat = clip.every(([, , , w]) => w === 1);
  const farthest = 1.3 * clip.reduce((most, [, , , w = 0]) => (Math.abs(w) > most ? Math.abs(w) : most), 1e-6);
  const frustum = [0, 1, 2, 3, 4, 5, 6, 7].map((corner): Point => {
    const [x, y, far] = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4];
    return isFlat ? [x, y, far ? -1 : -nearest] : far ? [x * farthest, y * farthest, -farthest] : [0, 0, 0];
  });
  return { points: clip.map(([x = 0, y = 0, z = 0, w = 0]) => [x, y, isFlat ? -z : -w]), primitives, frustum };
}

function projection(
  all: Point[],
  { yaw, pitch, zoom }: Orbit,
  width: number,
  height: number,
): (point: Point) => [number, number] {
  const finite = all.filter((point) => point.every(Number.isFinite));
  const [least, most] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => finite.reduce((best, point) => pick(best, point[axis]!), finite[0]?.[axis] ?? 0)),
  ) as [Point, Point];
  const scale = (zoom * Math.min(width, height)) / (Math.hypot(...most.map((each, axis) => each - least[axis]!)) || 1);
  return (point) => {
    const [x, y, z] = point.map((each, axis) => each - (least[axis]! + most[axis]!) / 2) as Point;
    const [across, away] = [x * Math.cos(yaw) + z * Math.sin(yaw), z * Math.cos(yaw) - x * Math.sin(yaw)];
    return [width / 2 + scale * across, height / 2 - scale * (y * Math.cos(pitch) - away * Math.sin(pitch))];
  };
}

export function paintWireframe(
  canvas: HTMLCanvasElement,
  { points, primitives, frustum }: Wireframe,
  orbit: Orbit,
  picked: number | undefined,
): void {
  const context = canvas.getContext('2d')!;
  const colour = (name: string): string => getComputedStyle(canvas).getPropertyValue(name);
  const project = projection([...points, ...frustum], orbit, canvas.width, canvas.height);
  const stroke = (places: Point[], shapes: number[][], name: string): void => {
    const onCanvas = places.map(project);
    context.beginPath();
    for (const shape of places.length > 0 ? shapes : []) {
      context.moveTo(...onCanvas[shape.at(-1)!]!);
      for (const corner of shape) context.lineTo(...onCanvas[corner]!);
      if (shape.length === 1) context.rect(...onCanvas[shape[0]!]!, 1, 1);
    }
    context.strokeStyle = colour(name);
    context.stroke();
  };
  context.clearRect(0, 0, canvas.width, canvas.height);
  stroke(frustum, frustumEdges, '--muted');
  const stride = Math.ceil(primitives.length / mostPrimitives);
  stroke(
    points,
    primitives.filter((_, index) => index % stride === 0),
    '--accent',
  );
  const point = points[picked ?? -1];
  if (!point) return;
  context.beginPath();
  context.arc(...project(point), 4 * devicePixelRatio, 0, 2 * Math.PI);
  context.fillStyle = colour('--bad');
  context.fill();
}
