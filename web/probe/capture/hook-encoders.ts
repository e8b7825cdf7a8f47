// Records what command and bundle encoders are told. This is the hot path: a frame makes thousands of these calls.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { hookMethod, type Method } from '../hooks';
import { copyArguments, unchangingArguments } from './arguments';
import { codeOf, CommandLog, MOST_PLAIN_ARGUMENTS } from './command-log';
import type { Controller } from './controller';
import { Unwatched } from './hidden';
import { creations, type Call } from './objects';
import { writesResource } from './resource-use';
import { isEvent, stackAbove } from './stacks';
import { encodeMark, marks } from './submit-marks';

/** A pass shares its command encoder's log. */
const logs = new WeakMap<object, CommandLog>();
/** The frame in which each command encoder, and then its command buffer, was begun. */
export const birthFrames = new WeakMap<object, number>();

/** The state of the hot path. Calls come in long runs on one encoder, and this is quicker than the map. */
const current = {
  /** How many logs have been begun and not finished. */
  openLogs: 0,
  encoder: {},
  log: undefined as CommandLog | undefined,
};

function switchTo(encoder: object): void {
  current.encoder = encoder;
  current.log = logs.get(encoder);
  current.log?.setEncoder(encoder);
}

function callAndLog(method: MethodSchema, inner: Method, call: Omit<Call, 'name'>, log: CommandLog): unknown {
  const { copy, forBrowser } = copyArguments(method, call.args);
  const result = inner.apply(call.self, forBrowser) as object | undefined;
  log.addWhole({ ...call, name: method.name, method, args: copy, result });
  if (result) logs.set(result, log);
  return result;
}

function wrapCommand(method: MethodSchema, inner: Method, withStack: boolean): Method {
  const { name, returns, shapes } = method;
  const objectAt = shapes.indexOf('other');
  const whole =
    withStack ||
    returns ||
    name === 'end' ||
    writesResource(name) ||
    objectAt > 1 ||
    objectAt !== shapes.lastIndexOf('other');
  const mostPlain = whole ? -1 : Math.min(unchangingArguments(method), MOST_PLAIN_ARGUMENTS);
  const code = codeOf(method);
  // Separate functions, so that V8 inlines the short ones into the page's loops and allocates no array of arguments.
  function logWhole(this: object, ...args: unknown[]): unknown {
    const stack = withStack ? stackAbove(hook) : undefined;
    return callAndLog(method, inner, { self: this, args, stack }, current.log as CommandLog);
  }
  function logPlain(count: number, a?: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown): void {
    const log = current.log as CommandLog;
    log.add(code + count, count, a, b, c, d, e);
    const object = objectAt < 0 ? undefined : ((objectAt === 0 ? a : b) as object | undefined);
    if (object && !Unwatched.has(object)) log.watch(object);
  }
  function logged(this: object, ...args: unknown[]): unknown {
    if (this !== current.encoder) switchTo(this);
    if (current.log && args.length > mostPlain) return logWhole.apply(this, args);
    const result: unknown = inner.apply(this, args);
    if (current.log) logPlain(args.length, ...args);
    return result;
  }
  function hook(this: object, ...args: unknown[]): unknown {
    return current.openLogs > 0 ? logged.apply(this, args) : inner.apply(this, args);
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
    if (recorded) current.openLogs++;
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
    if (log) current.openLogs--;
    switchTo(current);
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
