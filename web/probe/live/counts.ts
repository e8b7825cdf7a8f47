/** WebGL's numbers for its draw modes. WebGPU's topologies are mapped to them. */
export const Primitive = { points: 0, lines: 1, lineLoop: 2, lineStrip: 3, triangles: 4, strip: 5, fan: 6 } as const;

/** What a pass, a bundle or a frame did. */
export class Counts {
  drawCalls = 0;
  triangles = 0;
  lines = 0;
  points = 0;
  dispatches = 0;
  stateChanges = 0;
  exact = true;

  addPrimitives(primitive: number, vertices: number, instances: number): void {
    if (primitive === Primitive.triangles) this.triangles += ((vertices / 3) | 0) * instances;
    else if (primitive > Primitive.triangles) this.triangles += Math.max(0, vertices - 2) * instances;
    else if (primitive === Primitive.points) this.points += vertices * instances;
    else if (primitive === Primitive.lines) this.lines += Math.floor(vertices / 2) * instances;
    else if (vertices > 1) this.lines += (primitive === Primitive.lineLoop ? vertices : vertices - 1) * instances;
  }

  add(other: Counts): void {
    this.drawCalls += other.drawCalls;
    this.triangles += other.triangles;
    this.lines += other.lines;
    this.points += other.points;
    this.dispatches += other.dispatches;
    this.stateChanges += other.stateChanges;
    this.exact &&= other.exact;
  }
}
