// Records what command and bundle encoders are told. This is the hot path: a frame makes thousands of these calls.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import { hookMethod, type Method } from '../hooks';
import { copyArguments, unchangingArguments } from './arguments';
import { codeOf, CommandLog, MOST_PLAIN_ARGUMENTS } from './command-log';
import type { Controller } from './controller';
import { creations, type Call } from './objects';
import { writesResource } from './resource-use';
import { isEvent, stackAbove } from './stacks';
import { encodeMark, marks } from './submit-marks';
import { Unwatched } from './unwatched';

/** A pass shares its command encoder's log. */
const logs = new WeakMap<object, CommandLog>();
/** The frame in which each command encoder, and then its command buffer, was begun. */
export const birthFrames = new WeakMap<object, number>();

/** The state of the hot path. Calls come in long runs on one encoder, and this is quicker than the map. */
const current = {
  /** How many logs have been begun and not finished. */
  openLogs: 0,
  encoder: undefined as object | undefined,
  log: undefined as CommandLog | undefined,
};

function switchTo(encoder: object): void {
  current.encoder = encoder;
  current.log = logs.get(encoder);
  current.log?.setEncoder(encoder);
}

/** `objectAt` is where the call's one object stands among its arguments, if it has one. */
function logPlain(
  self: object,
  code: number,
  objectAt: number,
  count: number,
  a?: unknown,
  b?: unknown,
  c?: unknown,
  d?: unknown,
  e?: unknown,
): void {
  if (self !== current.encoder) switchTo(self);
  const { log } = current;
  if (!log) return;
  log.add(code + count, count, a, b, c, d, e);
  const object = objectAt < 0 ? undefined : ((objectAt === 0 ? a : b) as object | undefined);
  if (object && !Unwatched.has(object)) log.watch(object);
}

function callAndLog(method: MethodSchema, inner: Method, call: Omit<Call, 'name'>, log: CommandLog): unknown {
  const { copy, forBrowser } = copyArguments(method, call.args);
  const result = inner.apply(call.self, forBrowser) as object | undefined;
  log.addWhole({ ...call, name: method.name, method, args: copy, result });
  if (result) logs.set(result, log);
  return result;
}

function wrapWhole(method: MethodSchema, inner: Method, withStack: boolean): Method {
  return function hook(this: object, ...args: unknown[]): unknown {
    const log = current.openLogs > 0 && logs.get(this);
    if (!log) return inner.apply(this, args);
    return callAndLog(method, inner, { self: this, args, stack: withStack ? stackAbove(hook) : undefined }, log);
  };
}

const objectsAt = ({ shapes, slicedArgument }: MethodSchema): number[] =>
  shapes.flatMap((shape, index) => (shape === 'other' && index !== slicedArgument ? [index] : []));

/** Whether its calls only read, and name at most one object, so that CommandLog can keep them as a few words. */
function isPlain(method: MethodSchema): boolean {
  const { name, returns, shapes } = method;
  if (returns || name === 'end' || name === 'executeBundles' || writesResource(name)) return false;
  const [first = 0, second] = objectsAt(method);
  return shapes.length <= MOST_PLAIN_ARGUMENTS && first <= 1 && second === undefined;
}

function wrapPlain(method: MethodSchema, inner: Method): Method {
  const [code, objectAt] = [codeOf(method), objectsAt(method)[0] ?? -1];
  const mostUncopied = Math.min(unchangingArguments(method), MOST_PLAIN_ARGUMENTS);
  function copyAndLog(this: object, ...args: unknown[]): void {
    const { copy, forBrowser } = copyArguments(method, args);
    inner.apply(this, forBrowser);
    logPlain(this, code, objectAt, copy.length, ...copy);
  }
  // V8 inlines this into the page's loops, with its quick way of calling the browser, only while it stays this short.
  // So the same call of `inner` serves whether or not the encoder is recorded.
  return function (this: object, ...args: unknown[]): void {
    if (args.length > mostUncopied && current.openLogs > 0) return copyAndLog.apply(this, args);
    inner.apply(this, args);
    if (current.openLogs > 0) logPlain(this, code, objectAt, args.length, ...args);
  };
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
    current.encoder = current.log = undefined;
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
      const withStack = controller.settings.stacks && isEvent(method.name);
      return isPlain(method) && !withStack ? wrapPlain(method, inner) : wrapWhole(method, inner, withStack);
    });
  }
}
