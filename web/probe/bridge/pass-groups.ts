// Dawn hands debug groups to the driver, but not the labels of passes. So each labelled pass gets a group around it.
import { hookAfter, hookMethod } from '../hooks';

export function groupPasses(): void {
  const encoders = new WeakMap<object, GPUCommandEncoder>();
  for (const name of ['beginRenderPass', 'beginComputePass']) {
    hookMethod('GPUCommandEncoder', name, (inner) => {
      return function (this: GPUCommandEncoder, ...args: [GPUObjectDescriptorBase?]): object {
        const label = args[0]?.label;
        if (!label) return inner.apply(this, args) as object;
        this.pushDebugGroup(label);
        try {
          const pass = inner.apply(this, args) as object;
          encoders.set(pass, this);
          return pass;
        } catch (exception) {
          this.popDebugGroup();
          throw exception;
        }
      };
    });
  }
  for (const owner of ['GPURenderPassEncoder', 'GPUComputePassEncoder']) {
    hookAfter(owner, 'end', (pass: object) => {
      encoders.get(pass)?.popDebugGroup();
      encoders.delete(pass);
    });
  }
}
