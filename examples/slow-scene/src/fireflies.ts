import * as THREE from 'three/webgpu';

const COUNT = 3000;

/** How far each firefly is from its nearest neighbour. One that has room flies in a wider circle. */
function measureRoom(homes: THREE.Vector3[]): number[] {
  const room = homes.map(() => Infinity);
  for (const [index, home] of homes.entries()) {
    for (const other of homes) if (other !== home) room[index] = Math.min(room[index]!, home.distanceTo(other));
  }
  return room;
}

/** Gives the function that moves them. */
export function addFireflies(scene: THREE.Scene): (seconds: number) => void {
  const homes = Array.from({ length: COUNT }, () =>
    new THREE.Vector3().random().multiply({ x: 10, y: 2, z: -8 }).add({ x: -5, y: 0.3, z: 0 }),
  );
  const geometry = new THREE.BufferGeometry().setFromPoints(homes);
  const fireflies = new THREE.Points(geometry, new THREE.PointsNodeMaterial({ name: 'glow', color: 0xfff0a0 }));
  fireflies.name = 'fireflies';
  scene.add(fireflies);

  const positions = geometry.getAttribute('position');
  return (seconds) => {
    const room = measureRoom(homes);
    for (const [index, { x, y }] of homes.entries())
      positions.setXY(
        index,
        x + room[index]! * Math.cos(seconds + index),
        y + room[index]! * Math.sin(seconds + index),
      );
    positions.needsUpdate = true;
  };
}
