// Writes a finished recording out as a call stream. An object that was made before it goes into the set-up section when
// something first refers to it.
import type { Kind } from '../../../api/webgl/schema';
import type { GlCall } from '../../webgl/context';
import { type Batch, Batcher, Section } from '../capture/batches';
import { OriginTable } from '../capture/origin-table';
import { Context, known, labelOf, Linked, locations } from './objects';
import type { Recording } from './recording';
import { CanvasImage, type Snapshot } from './snapshot';
import type { Call } from './tape';

const STEPS = /^(contents|endFrame)$/;

const isStreamObject = (value: object): boolean =>
  value instanceof Context || value instanceof Linked || value instanceof CanvasImage || !!known.get(value);

/** JSON lacks these, and WebGL takes them as strings too. */
const storable = (value: number): number | string =>
  Number.isFinite(value) ? (Object.is(value, -0) ? '-0' : value) : String(value);

/** The tape has arguments as the page gave them, which may be a string for a number. */
function converted(value: unknown, kind: Kind | undefined): unknown {
  if (kind === 'number') return Number(value);
  return kind === 'boolean' ? Boolean(value) : (value ?? null);
}

export class Exporter {
  readonly origins: OriginTable;
  private readonly batcher = new Batcher();
  private readonly ids = new Map<object, number>();
  private blobs = 0;
  /** As the calls go by: each program's link, and the link that each context uses. */
  private readonly links = new Map<unknown, Linked>();
  private readonly inUse = new Map<unknown, Linked | undefined>();

  constructor(
    private readonly recording: Recording,
    private readonly send: (batch: Batch) => Promise<void>,
  ) {
    this.origins = new OriginTable([]);
  }

  async run(): Promise<void> {
    const { recording } = this;
    const snapshots = [...recording.snapshots.values()].filter(({ context }) => recording.used.has(context));
    const states = snapshots.map((snapshot) => this.startOf(snapshot));
    this.borrowOrigins();
    for (const given of recording.calls) for (const call of this.resolved(given)) await this.emit(Section.Frame, call);
    for (const call of states.flat()) await this.encode(call.args, false);
    for (const [object, contents] of recording.results)
      if (this.ids.has(object)) await this.emitAll(Section.Results, undefined, contents);
    // What the frames do not use still takes memory.
    for (const object of snapshots.flatMap(({ calls }) => [...calls.keys()])) {
      const state = known.get(object);
      if (state && !state.deleted && (state.levels ?? state.size) && !this.ids.has(object))
        await this.define(object, false);
    }
    for (const call of states.flat()) await this.emit(Section.Setup, call);
    await this.send(this.batcher.take());
  }

  private startOf({ context, programs, stateCalls, feedsBack }: Snapshot): Call[] {
    if (feedsBack) this.recording.notes.add('transform feedback was under way when the capture began', true);
    for (const [program, linked] of programs) this.links.set(program, linked);
    return stateCalls.flatMap(([name, ...args]) => this.resolved({ name, self: context, args }));
  }

  /** The frame after the capture has the stacks that there was no time for, as long as it makes the same draws. */
  private borrowOrigins(): void {
    const isEvent = ({ name }: Call): boolean =>
      /^(multiD|d)raw[AER]|^(clear|clearBuffer\w+|blitFramebuffer)$/.test(name);
    const twins = this.recording.nextFrame.filter(isEvent);
    let next = 0;
    for (const call of this.recording.calls) {
      if (call.name === 'endFrame') next = 0;
      if (!isEvent(call)) continue;
      const twin = twins[next++];
      if (twin?.name === call.name && String(twin.args) === String(call.args)) call.origin ??= twin.origin;
      else next = Infinity;
    }
  }

  /** Puts links in place of programs, and names in place of locations. */
  private resolved({ kinds, ...call }: Call & { kinds?: Kind[] }): Call[] {
    const { name, self } = call;
    const args = call.args.map((value, index) => converted(value, kinds?.[index]));
    if (name === 'useProgram') {
      const linked = this.links.get(args[0]);
      if (args[0] && !linked?.reflection) return [];
      this.inUse.set(self, linked);
      return [{ ...call, args: [linked ?? null] }];
    }
    if (name === 'linkProgram') {
      const linked = args[0] as Linked;
      const wasInUse = this.inUse.get(self)?.program === linked.program;
      this.links.set(linked.program, linked);
      if (!linked.reflection) return [];
      return [
        { ...call, name: 'made' },
        ...(wasInUse ? this.resolved({ name: 'useProgram', self, args: [linked.program] }) : []),
      ];
    }
    if (kinds?.[0] !== 'location') return [{ ...call, args }];
    const location = locations.get(args[0]);
    return location && location.linked === this.inUse.get(self)
      ? [{ ...call, args: [location.name, ...args.slice(1)] }]
      : [];
  }

  private async define(object: object, withContents = true): Promise<void> {
    if (object instanceof Context) return this.defineContext(this.recording.snapshots.get(object) as Snapshot);
    const state = known.get(object);
    const { context } = state ?? (object as Linked | CanvasImage);
    if (!this.ids.has(context)) await this.define(context);
    if (this.ids.has(object)) return;
    let calls = this.recording.snapshots.get(context)?.calls.get(object) ?? [];
    if (object instanceof Linked) {
      const { sources, reflection, origin, program, values } = object as Linked & { values?: object };
      const args = [{ label: labelOf(program), ...sources, ...reflection, values }];
      for (const source of [sources.vertex, sources.fragment]) this.origins.addShader(source);
      await this.emit(Section.Setup, { name: 'createProgram', self: context, args, result: object, origin });
    } else {
      const args = [{ label: labelOf(object) }];
      await this.emit(Section.Setup, {
        name: `create${state?.kind}`,
        self: context,
        args,
        result: object,
        origin: state?.origin,
      });
    }
    if (!withContents)
      calls = calls.map((call) => call.map((each) => (each instanceof Uint8Array ? new Uint8Array() : each)) as GlCall);
    // Defining an object binds it, so all that these refer to must come first.
    await this.encode(calls, false);
    await this.emitAll(Section.Setup, context, calls);
    if (withContents) await this.emitAll(Section.Setup, context, this.recording.takeContents(object));
  }

  private async defineContext({ context, descriptor, colour, depth, calls }: Snapshot): Promise<void> {
    const args = [{ ...descriptor, extensions: [...context.gl.extensions] }];
    await this.emit(Section.Setup, { name: 'createContext', args, result: context });
    for (const image of [colour, depth]) {
      await this.emit(Section.Setup, {
        name: 'createCanvasImage',
        self: context,
        args: [{ colour: image.isColour }],
        result: image,
      });
      await this.emitAll(Section.Setup, context, calls.get(image) ?? []);
    }
  }

  private async emitAll(section: Section, self: object | undefined, calls: GlCall[]): Promise<void> {
    for (const [name, ...args] of calls) await this.emit(section, { name, self, args });
  }

  private async emit(section: Section, call: Call): Promise<void> {
    const { name, result } = call;
    const [self, args] = name === 'contents' ? [call.args[0], call.args.slice(1)] : [call.self, call.args];
    const [selfId, encoded] = (await this.encode([self, args], true)) as [{ $object: number } | undefined, unknown[]];
    if (result) this.ids.set(result, this.ids.size + 1);
    const stored = STEPS.test(name) ? name : `gl.${name}`;
    const origin = this.origins.numberOfOrigin(call.origin);
    this.batcher.addCall([
      section,
      stored,
      selfId?.$object ?? 0,
      (result && this.ids.get(result)) ?? 0,
      encoded,
      origin,
    ]);
    if (this.batcher.full) await this.send(this.batcher.take());
  }

  /** Defines the objects that it meets. */
  private async encode(value: unknown, sendsBytes: boolean): Promise<unknown> {
    if (typeof value === 'number') return storable(value);
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Uint8Array) {
      if (sendsBytes) await this.batcher.addBytes(++this.blobs, value, this.send);
      return { $blob: this.blobs };
    }
    if (isStreamObject(value)) {
      const { context } = known.get(value) ?? { context: undefined };
      // An object of another context only makes its call fail.
      if (context && !this.recording.snapshots.has(context)) return null;
      if (!this.ids.has(value)) await this.define(value);
      return { $object: this.ids.get(value) };
    }
    const entries = [];
    for (const [key, member] of Object.entries(value))
      entries.push([key, typeof member === 'number' ? storable(member) : await this.encode(member, sendsBytes)]);
    return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
  }
}
