// What the engines' adapters share. An adapter says which object is being drawn, and notes where each was added.
import { Allowance } from '../core/allowance';
import { Guard } from '../core/guard';
import { hiddenField } from '../core/hidden';
import { Hooks, type Method } from '../core/hooks';
import { stackAbove } from '../core/stacks';
import { idOf } from '../core/submit-signer';

export type Role = '' | 'shadow' | 'transmission' | 'post-processing' | 'background' | 'compute';

/** Anything in an engine's tree of objects. */
export interface Placed {
  parent?: Placed | null;
}

/** The names are asked for only after the frame, and are empty where the page gave none. */
export interface Subject<Thing extends object = object, Material extends object = object> {
  object: Thing;
  material?: Material | null;
  role: Role;
  names(
    object: Thing,
    material?: Material | null,
  ): { object?: string; type: string; material?: string; materialType?: string };
}

export interface GeneratedLine {
  line: number;
  /** Such as "shadows". It may be empty. */
  feature: string;
  /** Of the nodes that made it, the likeliest to be the page's own first. */
  stacks: string[];
}

const MOST_NAME_LENGTH = 200;
const ADDED_DEPTH = 16;
const MOST_ANCESTORS = 3;

const addedAt = hiddenField<string>();

/** A loader adds most objects to their parents, so the page's own line may be that of an ancestor. */
function stacksUpFrom(object: Placed): string {
  const stacks = new Set<string>();
  // The last one is the scene, which nobody adds.
  for (let each: Placed | null | undefined = object, depth = 0; each && depth < 100; each = each.parent, depth++)
    stacks.add(addedAt.get(each)?.slice(1, -1) ?? '');
  const [own, ...ancestors] = stacks;
  // Where its own stack is unknown, an ancestor's might be the wrong line.
  return own ? `[${[own, ...ancestors.filter(Boolean).slice(-MOST_ANCESTORS)].join()}]` : '[]';
}

export const keyOf = ({ object, material, role }: Subject): string => `${idOf(object)} ${idOf(material)} ${role}`;

/** Mirrors capture::Subject, with the stack that added the object. */
export function describe(subject: Subject): { stack: string } {
  const { object, material, role } = subject;
  const names: Record<string, unknown> = quiet.run(() => subject.names(object, material)) ?? {};
  const text = (key: string): string => (typeof names[key] === 'string' ? names[key].slice(0, MOST_NAME_LENGTH) : '');
  const words = Object.fromEntries(['object', 'type', 'material', 'materialType'].map((key) => [key, text(key)]));
  const ids = { objectId: idOf(object) >>> 0, materialId: material ? idOf(material) >>> 0 : 0 };
  return { ...words, ...ids, ...{ role }, stack: quiet.run(() => stacksUpFrom(object)) ?? '[]' };
}

/** A version of an engine that an adapter does not know loses its names, and nothing else. */
const quiet = new Guard(() => undefined);

export class Engines {
  readonly hooks = new Hooks(new Guard(() => undefined));
  /** The one that was seen last. */
  name = '';
  /** What the engine is drawing at this moment; and what it is making resources for. */
  drawn?: Subject;
  prepared?: Subject;
  generatedLines: (code: string) => GeneratedLine[] = () => [];
  private waiting?: (() => void)[] = [];
  private readonly hooked = new WeakMap<object, Set<string>>();
  private readonly allowance = new Allowance(0.3, 50_000);
  private readonly stacks = new Map<string, string>();

  /** Hooks on an engine's draws would change a watched page's figures, so they wait for this. */
  followDraws(): void {
    for (const hook of this.waiting ?? []) this.hooks.guard.run(hook);
    this.waiting = undefined;
  }

  whenFollowing(hook: () => void): void {
    if (this.waiting) this.waiting.push(hook);
    else hook();
  }

  /** Notes the stack above `hook` as where the object came from, unless it has one. */
  place(object: unknown, hook: Method): void {
    if (typeof object !== 'object' || !object || addedAt.get(object) || !this.allowance.any) return;
    this.allowance.spend();
    const stack = stackAbove(hook, ADDED_DEPTH);
    // Thousands of objects share a few stacks.
    if (!this.stacks.has(stack)) this.stacks.set(stack, stack);
    addedAt.set(object, this.stacks.get(stack) ?? stack);
  }

  /** The same for a stack that was taken earlier. */
  placeAt(object: object, stack: () => string): void {
    if (!addedAt.get(object)) addedAt.set(object, stack());
  }

  /** Runs `watch` before each call of the method, in whichever of the object's prototypes has it. */
  before<Self, Args extends unknown[]>(
    object: object,
    name: string,
    watch: (self: Self, args: Args, hook: Method) => unknown,
  ): void {
    const holder = this.holderOnce(object, name, 'before');
    if (holder) this.hooks.around(holder, name, (self: Self, args: Args, hook) => void watch(self, args, hook));
  }

  /** Makes what `subjectOf` gives the drawn or the prepared subject, for the length of each call. Calls may nest. */
  during<Self, Args extends unknown[]>(
    object: object,
    name: string,
    subjectOf: (self: Self, args: Args) => Subject | undefined,
    slot: 'drawn' | 'prepared' = 'drawn',
  ): void {
    const holder = this.holderOnce(object, name, slot);
    const guarded = this.hooks.guard.wrap(subjectOf);
    const swap = (subject: Subject | undefined): Subject | undefined => {
      const before = this[slot];
      this[slot] = subject;
      return before;
    };
    this.hooks.wrap(holder ?? {}, name, (inner) => {
      return function (this: Self, ...args: Args): unknown {
        const before = swap(guarded(this, args));
        try {
          return inner.apply(this, args);
        } finally {
          swap(before);
        }
      };
    });
  }

  /** For an engine that has no hook: tells of each object that is given a member of this name, which must be rare. */
  onMember<Self extends object, Value>(name: string, watch: (self: Self, value: Value, hook: Method) => void): void {
    const guarded = this.hooks.guard.wrap(watch);
    Object.defineProperty(Object.prototype, name, {
      configurable: true,
      set: function set(this: Self, value: Value): void {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
        guarded(this, value, set);
      },
    });
  }

  /** Defines a global that the engine looks for. An extension or the page may still replace it. */
  offer(name: string | symbol, value: unknown): void {
    if (!(name in globalThis)) Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }

  dispose(): void {
    this.hooks.dispose();
  }

  private holderOnce(object: object | null, name: string, purpose: string): object | undefined {
    while (object && !Object.hasOwn(object, name)) object = Object.getPrototypeOf(object) as object | null;
    if (!object) return undefined;
    const done = this.hooked.get(object) ?? new Set();
    if (done.has(purpose + name)) return undefined;
    this.hooked.set(object, done.add(purpose + name));
    return object;
  }
}
