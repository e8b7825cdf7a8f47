// Records what command and bundle encoders are told. This is the hot path: a frame makes thousands of these calls.
import schema from 'generated:webgpu';
import type { MethodSchema } from '../../../api/schema';
import type { Guard } from '../core/guard';
import { surround, type Hooks, type Method, type Prepare } from '../core/hooks';
import { copyArguments, unchangingArguments } from './arguments';
import { codeOf, CommandLog, MOST_PLAIN_ARGUMENTS } from './command-log';
import type { Controller } from './controller';
import { creations } from './objects';
import { isWork, type Origin, origins } from './origins';
import { writesResource } from './resource-use';
import { encodeMark, marks } from './submit-marks';
import { Unwatched } from './unwatched';

const isEvent = (name: string): boolean => isWork(name) || /^(copy|clearBuffer|begin\w+Pass|pushDebugGroup)/.test(name);
/** By a method's code: 1 for a draw or dispatch. */
const workCodes = new Uint8Array(codeOf(schema.methods.at(-1) as MethodSchema) + 1);
for (const method of schema.methods) workCodes[codeOf(method)] = Number(isWork(method.name));

type PrepareEncoding = Prepare<object, unknown[], object>;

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
  guard: Guard,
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
  try {
    if (self !== current.encoder) switchTo(self);
    const { log } = current;
    if (!log) return;
    const origin = workCodes[code] ? origins.ofWork(logPlain, log.isBundle) : undefined;
    if (origin) log.setOrigin(origin);
    log.add(code + count, count, a, b, c, d, e);
    const object = objectAt < 0 ? undefined : ((objectAt === 0 ? a : b) as object | undefined);
    if (object && !Unwatched.has(object)) log.watch(object);
  } catch (fault) {
    guard.report(fault);
  }
}

/** Gives what logs the call, once it has returned. */
function logWhole(log: CommandLog, method: MethodSchema, self: object, args: unknown[], origin?: Origin) {
  const copy = copyArguments(method, args);
  return (result?: object): void => {
    log.addWhole({ name: method.name, method, self, args: copy, result, origin });
    if (result) logs.set(result, log);
  };
}

function prepareWhole(method: MethodSchema): PrepareEncoding {
  const [work, event] = [isWork(method.name), isEvent(method.name)];
  return (encoder, args, hook) => {
    const log = current.openLogs > 0 ? logs.get(encoder) : undefined;
    if (!log) return;
    const origin = work ? origins.ofWork(hook, log.isBundle) : event ? origins.ofEvent(hook, log.isBundle) : undefined;
    return logWhole(log, method, encoder, args, origin);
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

type LogShort = (self: object, count: number, a: unknown, b: unknown) => boolean | undefined;

/**
 * Logs most of a frame's calls sooner than logPlain would, since V8 can inline it: those of up to two arguments that
 * need neither an origin nor watching. It says whether it did, and cannot throw.
 */
function shortLogger(code: number, objectAt: number): LogShort {
  if (workCodes[code]) {
    // A bundle's draws always have origins.
    return (self, count, a, b) =>
      self === current.encoder &&
      objectAt < 0 &&
      origins.hasNoneForWork &&
      current.log?.isBundle === false &&
      current.log.addShort(code, count, a, b);
  }
  return (self, count, a, b) =>
    self === current.encoder &&
    (objectAt < 0 || Unwatched.has(objectAt === 0 ? a : b)) &&
    current.log?.addShort(code, count, a, b);
}

function wrapPlain(guard: Guard, method: MethodSchema, inner: Method): Method {
  const [code, objectAt] = [codeOf(method), objectsAt(method)[0] ?? -1];
  const mostUncopied = Math.min(unchangingArguments(method), MOST_PLAIN_ARGUMENTS);
  const copyAndLog = surround(guard, inner, (encoder: object, args: unknown[]) => {
    const copy = copyArguments(method, args);
    return () => logPlain(guard, encoder, code, objectAt, copy.length, ...copy);
  });
  const logShort = shortLogger(code, objectAt);
  // V8 inlines this into the page's loops, with its quick way of calling the browser, only while it stays this short.
  // So the same call of `inner` serves whether or not the encoder is recorded.
  return function (this: object, ...args: unknown[]): void {
    if (args.length > mostUncopied && current.openLogs > 0) return copyAndLog.apply(this, args) as void;
    inner.apply(this, args);
    if (current.openLogs === 0 || (args.length <= 2 && logShort(this, args.length, args[0], args[1]))) return;
    logPlain(guard, this, code, objectAt, args.length, ...args);
  };
}

function prepareCreate(method: MethodSchema, controller: Controller): PrepareEncoding {
  // A bundle may be replayed any number of frames later.
  const always = method.returns === 'GPURenderBundleEncoder';
  return (device, args) => {
    const record =
      always || controller.recordsEncoders ? logWhole(new CommandLog(always), method, device, args) : undefined;
    return (encoder) => {
      record?.(encoder);
      if (record) current.openLogs++;
      birthFrames.set(encoder, controller.clock.frame);
    };
  };
}

function hasOpenPass({ wholeCalls }: CommandLog): boolean {
  return wholeCalls.findLast(({ name }) => name === 'end' || /^begin\w+Pass$/.test(name))?.result !== undefined;
}

function prepareFinish(method: MethodSchema, controller: Controller): PrepareEncoding {
  return (encoder) => {
    const log = logs.get(encoder);
    logs.delete(encoder);
    if (log) current.openLogs--;
    current.encoder = current.log = undefined;
    // With a pass open the command buffer is invalid anyway, and a mark would change the error's text.
    const marked = log && method.returns === 'GPUCommandBuffer' && !hasOpenPass(log);
    const mark = marked ? encodeMark(log.wholeCalls[0]?.self as GPUDevice, encoder as GPUCommandEncoder) : undefined;
    return (result) => {
      const call = { name: 'finish', method, self: encoder, args: [{}], result, commands: log };
      if (log) creations.set(result, call);
      if (log && method.returns === 'GPURenderBundle') controller.recording?.created(call);
      if (mark) marks.set(result, mark);
      birthFrames.set(result, birthFrames.get(encoder) ?? 0);
    };
  };
}

export function hookEncoders(hooks: Hooks, controller: Controller): void {
  for (const method of schema.methods.filter(({ role }) => role === 'encode')) {
    const { owner, name } = method;
    if (owner === 'GPUDevice') hooks.around(owner, name, prepareCreate(method, controller));
    else if (name === 'finish') hooks.around(owner, name, prepareFinish(method, controller));
    else if (!isPlain(method)) hooks.around(owner, name, prepareWhole(method));
    else hooks.wrap(owner, name, (inner) => wrapPlain(hooks.guard, method, inner));
  }
}
