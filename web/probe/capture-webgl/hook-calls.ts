// Hooks the calls that a frame makes by the thousand. They stay in place throughout, since a page may keep a method.
// Each takes its arguments by name and keeps `arguments` to itself, so that V8 compiles it to next to nothing.
import schema from 'generated:webgl';
import type { Method as MethodSchema } from '../../../api/webgl/schema';
import { GL } from '../../webgl/context';
import { type Hooks, type Method, outOfLine, type Owners } from '../core/hooks';
import type { Controller } from './controller';
import { contexts } from './objects';
import { isList, type Tape } from './tape';

/* eslint-disable prefer-rest-params -- rest parameters would be an array for each call */

/** Puts a call on the tape. WebGL throws at too few arguments, so it gets all that it needs. */
type Note = (self: unknown, a: unknown, b: unknown, c: unknown, d: unknown, e: unknown, f: unknown) => void;

/**
 * V8 inlines only so much into a page's loop, and a hook that is left out takes twice as long. So the notes must stay out
 * of the hooks: they are called from one place, and found in a list, where V8 cannot know them beforehand.
 */
function notingHook(controller: Controller, inner: Method, draws: boolean, noteFor: (hook: Method) => Note): Method {
  const { tape, drew } = controller;
  const notes: [Note] = [noteFor(hook)];
  function hook(this: unknown, a: unknown, b: unknown, c: unknown, d: unknown, e: unknown, f: unknown): void {
    inner.apply(this, arguments as never);
    if (draws && this !== controller.drawer) drew(this);
    if (tape.on) notes[0](this, a, b, c, d, e, f);
  }
  return hook;
}

function plainNote(tape: Tape, code: number, { name, kinds: { length } }: MethodSchema): Note {
  return (self, a, b, c, d, e, f) => {
    if (!tape.begin(code, self, name)) return;
    if (length > 0) tape.put(a);
    if (length > 1) tape.put(b);
    if (length > 2) tape.put(c);
    if (length > 3) tape.put(d);
    if (length > 4) tape.put(e);
    if (length > 5) tape.put(f);
  };
}

/** For a list that is the second or third argument, and may have an offset and a length after it in WebGL 2. */
function listNote(tape: Tape, code: number, { name, kinds }: MethodSchema, cuts: boolean): Note {
  const isThird = kinds.findIndex(isList) === 2;
  // These take only so many, though the list may be a whole wasm heap.
  const fixed = /^(vertexAttrib|clearBuffer)/.test(name) ? 4 : 0;
  return (self, a, b, c, d, e) => {
    if (!tape.begin(code, self, name)) return;
    tape.put(a);
    if (isThird) tape.put(b);
    const offset = cuts ? Number((isThird ? d : c) ?? 0) : 0;
    tape.putList(isThird ? c : b, offset, fixed || (cuts ? Number((isThird ? e : d) ?? 0) : 0));
  };
}

function drawNote(
  { tape, origins }: Controller,
  hook: Method,
  code: number,
  { name, kinds: { length } }: MethodSchema,
): Note {
  return (self, a, b, c, d, e, f) => {
    if (!tape.begin(code, self, name)) return;
    tape.put(a);
    tape.put(b);
    tape.put(c);
    if (length > 3) tape.put(d);
    if (length > 4) tape.put(e);
    if (length > 5) tape.put(f);
    tape.put(origins.ofWork(hook, false));
  };
}

/** For the calls that are seldom made, or have many arguments. */
function generalHook(controller: Controller, inner: Method, code: number, method: MethodSchema): Method {
  const { tape, guard, origins } = controller;
  const { name, kinds, role } = method;
  const draws = role === 'draw' || role === 'clear';
  const note = outOfLine(guard, (self: unknown, args: unknown[]) => {
    if (draws && self !== controller.drawer) controller.drew(self);
    if (name === 'clear' && Number(args[0]) & GL.DEPTH_BUFFER_BIT) controller.depthCleared(self);
    if (!tape.on || !tape.begin(code, self, name)) return;
    const isMulti = name.startsWith('multiDraw');
    for (const [index, kind] of kinds.entries()) {
      const hasOffset = name.startsWith('clearBuffer');
      if (isMulti && isList(kind))
        tape.putList(args[index], Number(args[index + 1]), Number(args[kinds.length - 1]) || 1);
      else if (isList(kind)) tape.putList(args[index], hasOffset ? Number(args[index + 1] ?? 0) : 0, hasOffset ? 4 : 0);
      else tape.put(isMulti && isList(kinds[index - 1] ?? 'other') ? 0 : args[index]);
      if (isList(kind) && !isMulti && !name.startsWith('invalidate')) break;
    }
    if (draws) tape.put(role === 'draw' ? origins.ofWork(hook, false) : origins.ofEvent(hook, false));
  });
  function hook(this: unknown, ...args: unknown[]): void {
    inner.apply(this, args);
    if (draws || tape.on) note(this, args);
  }
  return hook;
}

function hookFor(controller: Controller, inner: Method, code: number, method: MethodSchema, cuts: boolean): Method {
  const { name, kinds, role } = method;
  const list = kinds.findIndex(isList);
  const { tape } = controller;
  if (role === 'state' && list < 0) return notingHook(controller, inner, false, () => plainNote(tape, code, method));
  if (/^(uniform|vertexAttrib)/.test(name))
    return notingHook(controller, inner, false, () => listNote(tape, code, method, cuts && name[0] === 'u'));
  if (role === 'draw' && list < 0 && kinds.length <= 6)
    return notingHook(controller, inner, true, (hook) => drawNote(controller, hook, code, method));
  return generalHook(controller, inner, code, method);
}

const byName = new Map(schema.methods.map((method, code) => [method.name, { method, code }]));

/** `names` are all the methods that `owner` has in this browser, which may be more than the IDL knows. */
export function hookCalls(hooks: Hooks, controller: Controller, owner: Owners, names: string[]): void {
  const cuts = names.includes('beginQuery');
  for (const name of names) {
    const { method, code = 0 } = byName.get(name) ?? {};
    if (method && ['state', 'draw', 'clear'].includes(method.role)) {
      hooks.wrap(owner, name, (inner) => hookFor(controller, inner, code, method, cuts));
    } else if (method && ['inert', 'shader'].includes(method.role)) {
      if (name !== 'getError') hooks.after(owner, name, (self) => controller.tape.on && controller.passOver(self));
    } else if (method ? method.role === 'unsupported' : !/^(get|is|makeXRCompatible)/.test(name)) {
      hooks.after(owner, name, (self) => contexts.get(self) && controller.unsupportedCalls.add(name));
    }
  }
}
