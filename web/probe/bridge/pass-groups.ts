// Dawn hands debug groups to the driver, but not the labels of passes. So each labelled pass gets a group around it.
import type { Hooks } from '../core/hooks';

export function groupPasses(hooks: Hooks): void {
  const encoders = new WeakMap<object, GPUCommandEncoder>();
  const open = (
    encoder: GPUCommandEncoder,
    [descriptor]: [GPUObjectDescriptorBase?],
  ): ((pass: object) => void) | void => {
    if (!descriptor?.label) return;
    encoder.pushDebugGroup(descriptor.label);
    return (pass) => void encoders.set(pass, encoder);
  };
  hooks.around('GPUCommandEncoder', 'beginRenderPass beginComputePass', open, (encoder) => encoder.popDebugGroup());
  hooks.after('GPURenderPassEncoder GPUComputePassEncoder', 'end', (pass: object) => {
    encoders.get(pass)?.popDebugGroup();
    encoders.delete(pass);
  });
}
