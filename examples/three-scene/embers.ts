// Particles that a compute pass moves a fixed step each frame.
import { cos, float, Fn, hash, instancedArray, instanceIndex, sin, uv, vec3 } from 'three/tsl';
import { AdditiveBlending, type ComputeNode, Sprite, SpriteNodeMaterial } from 'three/webgpu';

const count = 1024;

export function createEmbers(): { sprites: Sprite; step: ComputeNode } {
  const ages = instancedArray(count, 'float');
  const positions = instancedArray(count, 'vec3');
  ages.value.name = 'ember ages';
  positions.value.name = 'ember positions';

  const step = Fn(() => {
    const age = ages.element(instanceIndex);
    age.addAssign(hash(instanceIndex).mul(0.004).add(0.002));
    const rise = age.add(hash(instanceIndex.add(count))).fract();
    const angle = float(instanceIndex.mod(3)).mul(2.094).add(rise.mul(7));
    const radius = hash(instanceIndex.add(2 * count))
      .mul(0.6)
      .add(rise.mul(0.9))
      .add(1.2);
    positions.element(instanceIndex).assign(vec3(cos(angle).mul(radius), rise.mul(3.8), sin(angle).mul(radius)));
  })().compute(count);
  step.name = 'move embers';

  const material = new SpriteNodeMaterial({ name: 'embers', blending: AdditiveBlending, depthWrite: false });
  material.positionNode = positions.toAttribute();
  material.scaleNode = hash(instanceIndex).mul(0.05).add(0.025);
  material.colorNode = vec3(4, 1.6, 0.4);
  material.opacityNode = uv().distance(0.5).mul(2).oneMinus().saturate();

  const sprites = new Sprite(material);
  sprites.count = count;
  sprites.frustumCulled = false;
  return { sprites, step };
}
