// Follows the calls that change what buffers, textures and renderbuffers hold.
import { GL, type Gl, type GlCall } from '../../webgl/context';
import type { Hooks, Owners } from '../core/hooks';
import type { Controller } from './controller';
import { boundTo, contexts, type Known, known } from './objects';
import * as textures from './texture-calls';
import { bytesOf, type Follow } from './uploaded-bytes';

const [indexTarget, otherTarget] = [0x8893, 0x8892];

const bufferData: Follow = ({ gl, state, args: [target, data, usage, offset, length] }) => {
  const bytes = typeof data === 'object' ? bytesOf(gl, data, offset, length) : undefined;
  const size = bytes?.length ?? Math.trunc(Number(data));
  if (data === null || !(size >= 0)) return undefined;
  // A buffer that has held indices can hold nothing else.
  state.target ||= Number(target) === indexTarget ? indexTarget : otherTarget;
  [state.size, state.usage] = [size, Number(usage)];
  if (gl.version === 1) state.copy = bytes?.slice() ?? new Uint8Array(size);
  return () => [['bufferData', Number(target), bytes?.slice() ?? size, state.usage]];
};

const bufferSubData: Follow = ({ gl, state, args: [target, at, data, offset, length] }) => {
  const [bytes, start] = [bytesOf(gl, data, offset, length), Number(at)];
  if (start >= 0 && start + bytes.length <= state.size) state.copy?.set(bytes, start);
  return () => [['bufferSubData', Number(target), start, bytes.slice()]];
};

const asGiven: Follow =
  ({ name, args }) =>
  (): GlCall[] => [[name, ...args.map((each) => (typeof each === 'object' ? each : Number(each ?? 0)))]];

const written: Follow = (call) => {
  call.state.drawnTo = true;
  return asGiven(call);
};

const bound = (index: number) => (gl: Gl, args: unknown[]) => boundTo(gl, args[index]);
const given = (index: number) => (_: Gl, args: unknown[]) => args[index];

/** Names, how to find the object that they change, and what to make of them. */
const CALLS: [string, (gl: Gl, args: unknown[]) => unknown, Follow][] = [
  ['bufferData', bound(0), bufferData],
  ['bufferSubData', bound(0), bufferSubData],
  ['copyBufferSubData', bound(1), written],
  ['texImage2D texImage3D texSubImage2D texSubImage3D', bound(0), textures.upload],
  [
    'compressedTexImage2D compressedTexImage3D compressedTexSubImage2D compressedTexSubImage3D',
    bound(0),
    textures.compressed,
  ],
  ['texStorage2D texStorage3D', bound(0), (call) => textures.storage(call) && asGiven(call)],
  [
    'renderbufferStorage renderbufferStorageMultisample',
    bound(0),
    (call) => textures.renderbuffer(call) && asGiven(call),
  ],
  ['copyTexImage2D', bound(0), (call) => textures.copied(call) && written(call)],
  ['copyTexSubImage2D copyTexSubImage3D', bound(0), written],
  ['generateMipmap', bound(0), (call) => textures.mipmaps(call) && written(call)],
];

/** These may name no object, and are recorded all the same. */
const ATTACHING: [string, (gl: Gl, args: unknown[]) => unknown][] = [
  ['framebufferTexture2D framebufferRenderbuffer', given(3)],
  ['framebufferTextureLayer framebufferTextureMultiviewOVR', given(2)],
  ['readPixels', (gl) => boundTo(gl, GL.PIXEL_PACK_BUFFER)],
];

export function hookData(hooks: Hooks, controller: Controller, owners: Owners): void {
  const changing = (object: unknown): Known | undefined => {
    const state = known.get(object);
    if (!state) return undefined;
    controller.held?.keep(object as object);
    state.changedAt = controller.frame;
    return state;
  };
  for (const [names, find, follow] of CALLS) {
    for (const name of names.split(' ')) {
      hooks.around(owners, name, (self, args: unknown[], hook) => {
        const gl = contexts.get(self)?.gl;
        const object = gl && find(gl, args);
        const state = changing(object);
        return () => {
          const failed = !controller.accepts(self, name);
          const calls =
            gl && state && !failed ? follow({ gl, name, args, state, object: object as object }) : undefined;
          if (calls && controller.tape.on)
            controller.recordAll(self, calls, /^(copy|generate)/.test(name) ? hook : undefined);
        };
      });
    }
  }
  for (const [names, find] of ATTACHING) {
    for (const name of names.split(' ')) {
      hooks.around(owners, name, (self, args: unknown[], hook) => {
        const gl = contexts.get(self)?.gl;
        const state = gl && changing(find(gl, args));
        if (state) state.drawnTo = true;
        return () => {
          if (!controller.tape.on || !controller.accepts(self, name)) return;
          // Where pixels go in the page's own memory is no matter for a replay.
          const kept = name === 'readPixels' ? [...args.slice(0, 6), state ? args[6] : null] : args;
          const call: GlCall = [
            name,
            ...kept.map((each) => (typeof each === 'object' || each === undefined ? (each ?? null) : Number(each))),
          ];
          controller.recordAll(self, () => [call], name === 'readPixels' ? hook : undefined);
        };
      });
    }
  }
  const feeds = hooks.guard.wrap((buffer: unknown) => Object.assign(changing(buffer) ?? {}, { drawnTo: true }));
  hooks.wrap(owners, 'bindBufferBase bindBufferRange', (inner) => {
    return function (this: unknown, target: number, _: number, buffer: unknown): void {
      if (target === 0x8c8e) feeds(buffer);
      // eslint-disable-next-line prefer-rest-params -- as in hook-calls.ts
      inner.apply(this, arguments as never);
    };
  });
}
