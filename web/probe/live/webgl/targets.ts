// Notes the formats that the page draws to, since WebGPU can sample more formats than it can draw to.
import { WEBGL_CONTEXTS } from '../../core/hooks';
import type { Calls } from './calls';

/** Which argument is the texture or renderbuffer. */
const ATTACHING = { framebufferTexture2D: 3, framebufferTextureLayer: 2, framebufferRenderbuffer: 3 };

/** An object may be attached before or after it is given its storage. */
export class Targets {
  private readonly formats = new WeakMap<object, string>();
  private readonly attached = new WeakSet<object>();

  constructor(private readonly used: Set<string>) {}

  hook(calls: Calls): void {
    for (const [name, place] of Object.entries(ATTACHING)) {
      calls.after(WEBGL_CONTEXTS, name, (_, args: unknown[]) => {
        if (args[place]) this.drawnTo(args[place]);
      });
    }
  }

  allocated(object: object, format: string): void {
    this.formats.set(object, format);
    if (this.attached.has(object)) this.drawnTo(object);
  }

  drawnTo(object: object): void {
    this.attached.add(object);
    const format = this.formats.get(object);
    if (format) this.used.add(`target:${format}`);
  }
}
