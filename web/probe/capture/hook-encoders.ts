// Records what command and bundle encoders are told. This is the hot path: a frame makes thousands of these calls.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { hookMethod, type Method } from '../hooks';
import { copyArguments, unchangingArguments } from './arguments';
import type { Controller } from './controller';
import { creations, type Call } from './objects';
import { encodeMark, marks } from './submit-marks';

/** What each encoder has been told. A pass shares its command encoder's list. */
const logs = new WeakMap<object, Call[]>();
/** The frame in which each command encoder, and then its command buffer, was begun. */
export const birthFrames = new WeakMap<object, number>();

// Calls come in long runs on one encoder, and this is quicker than the map.
let lastEncoder: unknown;
let lastLog: Call[] | undefined;

function logOf(encoder: object): Call[] | undefined {
  if (encoder !== lastEncoder) {
    lastEncoder = encoder;
    lastLog = logs.get(encoder);
  }
  return lastLog;
}

function callAndLog(method: MethodSchema, inner: Method, self: object, args: unknown[], log: Call[]): unknown {
  const { copy, forBrowser } = copyArguments(method, args);
  const result = inner.apply(self, forBrowser) as object | undefined;
  log.push({ name: method.name, method, self, args: copy, result });
  if (result) logs.set(result, log);
  return result;
}

function wrapCommand(method: MethodSchema, inner: Method): Method {
  const { name } = method;
  const unchanging = method.returns ? -1 : unchangingArguments(method);
  return function (this: object, ...args: unknown[]): unknown {
    const log = logOf(this);
    if (!log) return inner.apply(this, args);
    if (args.length > unchanging) return callAndLog(method, inner, this, args, log);
    inner.apply(this, args);
    log.push({ name, method, self: this, args, result: undefined });
    return undefined;
  };
}

function wrapCreate(method: MethodSchema, inner: Method, controller: Controller): Method {
  // A bundle may be replayed any number of frames later.
  const always = method.returns === 'GPURenderBundleEncoder';
  return function (this: object, ...args: unknown[]): unknown {
    const recorded = always || controller.recordsEncoders;
    const encoder = (recorded ? callAndLog(method, inner, this, args, []) : inner.apply(this, args)) as object;
    birthFrames.set(encoder, controller.clock.frame);
    return encoder;
  };
}

function hasOpenPass(log: Call[]): boolean {
  return log.findLast(({ name }) => name === 'end' || /^begin\w+Pass$/.test(name))?.result !== undefined;
}

function wrapFinish(method: MethodSchema, inner: Method, controller: Controller): Method {
  return function (this: GPUCommandEncoder, ...args: unknown[]): unknown {
    const log = logs.get(this);
    logs.delete(this);
    lastEncoder = lastLog = undefined;
    // With a pass open the command buffer is invalid anyway, and a mark would change the error's text.
    const marked = log && method.returns === 'GPUCommandBuffer' && !hasOpenPass(log);
    const mark = marked ? encodeMark(log[0]?.self as GPUDevice, this) : undefined;
    const result = inner.apply(this, args) as object;
    const call = { name: 'finish', method, self: this, args: [{}], result, commands: log };
    if (log) creations.set(result, call);
    if (log && method.returns === 'GPURenderBundle') controller.recording?.created(call);
    if (mark) marks.set(result, mark);
    birthFrames.set(result, birthFrames.get(this) ?? 0);
    return result;
  };
}

export function hookEncoders(controller: Controller): void {
  for (const method of schema.methods.filter(({ role }) => role === 'encode')) {
    hookMethod(method.owner, method.name, (inner) => {
      if (method.owner === 'GPUDevice') return wrapCreate(method, inner, controller);
      return method.name === 'finish' ? wrapFinish(method, inner, controller) : wrapCommand(method, inner);
    });
  }
}
