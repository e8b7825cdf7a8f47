// Records what command and bundle encoders are told. This is the hot path: a frame makes thousands of these calls.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { hookMethod, type Method } from '../hooks';
import { copyArguments, unchangingArguments } from './arguments';
import { CommandLog } from './command-log';
import type { Controller } from './controller';
import { creations, type Call } from './objects';
import { writesResource } from './resource-use';
import { isEvent, stackAbove } from './stacks';
import { encodeMark, marks } from './submit-marks';

/** A pass shares its command encoder's log. */
const logs = new WeakMap<object, CommandLog>();
/** The frame in which each command encoder, and then its command buffer, was begun. */
export const birthFrames = new WeakMap<object, number>();

// Calls come in long runs on one encoder, and this is quicker than the map.
let lastEncoder: unknown;
let lastWords: unknown[] | undefined;

function wordsOf(encoder: object): unknown[] | undefined {
  if (encoder !== lastEncoder) {
    lastEncoder = encoder;
    lastWords = logs.get(encoder)?.words;
  }
  return lastWords;
}

function callAndLog(method: MethodSchema, inner: Method, call: Omit<Call, 'name'>, log: CommandLog): unknown {
  const { copy, forBrowser } = copyArguments(method, call.args);
  const result = inner.apply(call.self, forBrowser) as object | undefined;
  log.add({ ...call, name: method.name, method, args: copy, result });
  if (result) logs.set(result, log);
  return result;
}

function wrapCommand(method: MethodSchema, inner: Method, withStack: boolean): Method {
  const whole = withStack || method.returns || method.name === 'end' || writesResource(method.name);
  const mostPlain = whole ? -1 : unchangingArguments(method);
  // A function of its own, because once `args` is passed on as an array anywhere, V8 allocates it on every call.
  function logWhole(this: object, ...args: unknown[]): unknown {
    const stack = withStack ? stackAbove(hook) : undefined;
    return callAndLog(method, inner, { self: this, args, stack }, logs.get(this) as CommandLog);
  }
  function hook(this: object, ...args: unknown[]): unknown {
    const words = wordsOf(this);
    if (!words) return inner.apply(this, args);
    if (args.length > mostPlain) return logWhole.apply(this, args);
    inner.apply(this, args);
    words.push(method, this, args.length, ...args);
    return undefined;
  }
  return hook;
}

function wrapCreate(method: MethodSchema, inner: Method, controller: Controller): Method {
  // A bundle may be replayed any number of frames later.
  const always = method.returns === 'GPURenderBundleEncoder';
  return function (this: object, ...args: unknown[]): unknown {
    const recorded = always || controller.recordsEncoders;
    const encoder = (
      recorded ? callAndLog(method, inner, { self: this, args }, new CommandLog()) : inner.apply(this, args)
    ) as object;
    birthFrames.set(encoder, controller.clock.frame);
    return encoder;
  };
}

function hasOpenPass({ wholeCalls }: CommandLog): boolean {
  return wholeCalls.findLast(({ name }) => name === 'end' || /^begin\w+Pass$/.test(name))?.result !== undefined;
}

function wrapFinish(method: MethodSchema, inner: Method, controller: Controller): Method {
  return function (this: GPUCommandEncoder, ...args: unknown[]): unknown {
    const log = logs.get(this);
    logs.delete(this);
    lastEncoder = lastWords = undefined;
    log?.seal();
    // With a pass open the command buffer is invalid anyway, and a mark would change the error's text.
    const marked = log && method.returns === 'GPUCommandBuffer' && !hasOpenPass(log);
    const mark = marked ? encodeMark(log.wholeCalls[0]?.self as GPUDevice, this) : undefined;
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
      if (method.name === 'finish') return wrapFinish(method, inner, controller);
      return wrapCommand(method, inner, controller.settings.stacks && isEvent(method.name));
    });
  }
}
