// Follows command encoders, passes and submits. Work counts in the frame that submits it.
import { outOfLine } from '../../core/hooks';
import type { PassRecord } from '../frame-record';
import type { Session } from '../session';
import { changed, listed } from './descriptors';
import type { Devices } from './devices';
import { OpenPass, type OpenPasses } from './pass-commands';
import type { PassTimer, Stamps } from './pass-timer';
import type { Resources } from './resources';

interface Encoding {
  device: GPUDevice;
  /** Or the reason why there is none. */
  timer: PassTimer | string;
  passes: PassRecord[];
  stamps: Stamps[];
}

type PassDescriptor = Partial<GPURenderPassDescriptor>;

const COPIES = 'copyBufferToBuffer copyBufferToTexture copyTextureToBuffer copyTextureToTexture clearBuffer';
const UPLOADS = 'writeBuffer writeTexture copyExternalImageToTexture';

/** Babylon.js puts the frame's number in its labels, and three.js gives compute passes only a number. */
const withoutNoise = (label = ''): string =>
  String(label).replace(/^\[\d+\|\d+\] - | - RenderPass$|^computeGroup_\d+$/g, '');

function resourceLabels(args: unknown[]): string[] {
  return args.flatMap((argument) => {
    const holder = argument as { buffer?: object; texture?: object } | undefined;
    const { label } = (holder?.texture ?? holder?.buffer ?? holder ?? {}) as { label?: string };
    return label === undefined ? [] : [label || 'unlabelled'];
  });
}

export class Encoders {
  /** By command encoder, and then by its command buffer. */
  private readonly encodings = new WeakMap<object, Encoding>();
  private readonly canvasTextures = new WeakSet<object>();
  private submits = 0;

  constructor(
    private readonly session: Session,
    private readonly devices: Pick<Devices, 'stateOf' | 'timerFor'>,
    private readonly resources: Pick<Resources, 'textureOf'>,
    private readonly open: OpenPasses,
  ) {}

  hook(): void {
    this.hookEncoding();
    this.hookQueue();
    this.hookTransfers();
  }

  private hookEncoding(): void {
    const { session, encodings } = this;
    session.hooks.after('GPUDevice', 'createCommandEncoder', (device: GPUDevice, _, encoder: GPUCommandEncoder) => {
      if (!session.renderers.accepts(device)) return;
      session.frames.touch();
      encodings.set(encoder, { device, timer: this.devices.timerFor(device), passes: [], stamps: [] });
    });
    for (const [type, kind] of [
      ['render', 'RenderPass'],
      ['compute', 'ComputePass'],
    ] as const) {
      session.hooks.around('GPUCommandEncoder', `begin${kind}`, (encoder: GPUCommandEncoder, args: [PassDescriptor?]) =>
        this.beginPass(type, kind, encoder, args),
      );
      session.hooks.after(`GPU${kind}Encoder`, 'end', (encoder: object) => {
        const open = this.open.get(encoder);
        if (!open) return;
        this.open.delete(encoder);
        open.afterEnd?.();
        session.logCommand(`end${kind}`, open.pass.label);
      });
    }
    session.hooks.after('GPUCommandEncoder', 'finish', (encoder: GPUCommandEncoder, _, commands: GPUCommandBuffer) => {
      const encoding = encodings.get(encoder);
      if (encoding) encodings.set(commands, encoding);
      encodings.delete(encoder);
    });
  }

  private beginPass(
    type: PassRecord['type'],
    kind: string,
    encoder: GPUCommandEncoder,
    args: [PassDescriptor?],
  ): ((passEncoder: object) => void) | undefined {
    const encoding = this.encodings.get(encoder);
    if (!encoding) return undefined;
    const descriptor = args[0] ?? {};
    const label = withoutNoise(descriptor.label) || this.targetName(descriptor);
    const open = new OpenPass(type, label, this.session.regions.open);
    const { timer } = encoding;
    let stamps: Stamps | undefined;
    if (typeof timer !== 'string') {
      stamps = timer.reserve(open.pass);
      if (descriptor.timestampWrites) open.afterEnd = timer.borrow(encoder, stamps, descriptor.timestampWrites);
      else args[0] = changed(descriptor, { timestampWrites: timer.writesFor(stamps) });
    }
    return (passEncoder) => {
      this.open.set(passEncoder, open);
      encoding.passes.push(open.pass);
      if (stamps) encoding.stamps.push(stamps);
      this.session.logCommand(`begin${kind}`, label);
    };
  }

  private targetName({ colorAttachments, depthStencilAttachment }: PassDescriptor): string {
    const color = listed(colorAttachments).find(Boolean);
    const view = color?.resolveTarget ?? color?.view ?? depthStencilAttachment?.view;
    const texture = view && this.resources.textureOf(view);
    return texture && this.canvasTextures.has(texture) ? 'canvas' : texture?.label || (view?.label ?? '');
  }

  private hookQueue(): void {
    const { session } = this;
    session.hooks.after('GPUCanvasContext', 'getCurrentTexture', (context: object, _, texture: GPUTexture) => {
      this.canvasTextures.add(texture);
      session.frames.present(context, texture);
    });
    session.hooks.around('GPUQueue', 'submit', (_, args: [Iterable<GPUCommandBuffer>]) => {
      // An iterator may run only once.
      const buffers = Array.isArray(args[0]) ? (args[0] as GPUCommandBuffer[]) : (args[0] = [...args[0]]);
      const encodings = buffers.flatMap((buffer) => this.encodings.get(buffer) ?? []);
      if (encodings.length === 0) return undefined;
      for (const { timer } of encodings) if (typeof timer !== 'string') timer.makeRoom();
      return () => {
        session.frames.touch();
        for (const buffer of buffers) this.encodings.delete(buffer);
        this.submits++;
        for (const encoding of encodings) this.count(encoding);
        session.logCommand('submit', '', { commandBuffers: buffers.length });
        session.frames.submitted();
      };
    });
  }

  private count({ device, timer, passes, stamps }: Encoding): void {
    const frame = this.session.frames.record('webgpu');
    frame.supported = this.devices.stateOf(device).hasTimestamps;
    for (const pass of passes) {
      pass.submit = this.submits;
      frame.addPass(pass);
    }
    if (typeof timer !== 'string') stamps.forEach((each) => timer.passSubmitted(each, frame));
    else if (passes.length > 0) frame.untimed = timer;
  }

  private hookTransfers(): void {
    const { session } = this;
    const { frames, settings } = session;
    const transferred = outOfLine(session.guard, (name: string, ...args: unknown[]): void => {
      frames.touch();
      if (settings.trackCommands) session.logCommand(name, resourceLabels(args).join(' → '));
    });
    session.hooks.wrap('GPUCommandEncoder GPUQueue', `${COPIES} ${UPLOADS}`, (inner, name) => {
      return function (this: object, ...args: unknown[]): void {
        inner.apply(this, args);
        if (!frames.running || settings.trackCommands) transferred(name, ...args);
      };
    });
  }
}
