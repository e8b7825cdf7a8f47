// Makes the WebGL calls that it is sent. It can call nothing else: a capture is data, and never runs script.
import schema from 'generated:webgl';
import { GL, type Gl, type Methods, texelBytes, viewFor } from '../../webgl/context';
import type { Image } from '../../webgl/loan';
import { type Aspect, formatOf, readBuffer, readImage, type Rectangle } from '../../webgl/read-image';
import type { WireCall } from '../executor';
import { type ContextDescriptor, makeContext, makeProgram, type ProgramDescriptor } from './objects';
import { paint } from './paint';
import { Timers } from './timers';

/** An id's object may be made again before each run, so calls hold its cell. */
class Cell {
  object: object | null = null;
  release?: () => void;
  /** Of a program, by name. */
  readonly locations = new Map<string, WebGLUniformLocation | null>();
  /** Of a context. */
  program?: Cell;
}

export interface PreparedCall {
  name: string;
  context: Cell;
  run: () => void;
}

/** As webgl/replay/images.cpp writes it. */
interface Place extends Omit<Image, 'object' | 'format'> {
  format: number;
  type: number;
  aspect: Aspect;
  rectangle?: Rectangle;
  totals?: boolean;
}

const playable = schema.methods.filter(({ role }) => !['inert', 'shader', 'unsupported'].includes(role));
const methods = new Map(playable.map((method) => [method.stored, method]));
const LISTS: Record<string, { from(values: number[]): unknown }> = {
  floats: Float32Array,
  ints: Int32Array,
  uints: Uint32Array,
};

/** For each channel its sum, then its largest value, then in how many texels it is not zero. */
function totalsOf(bytes: Uint8Array): Uint8Array {
  const [values, totals] = [new Float32Array(bytes.buffer), new Float64Array(12)];
  for (let channel = 0; channel < 4; channel++) {
    let [sum, most, count] = [0, 0, 0];
    for (let at = channel; at < values.length; at += 4) {
      const value = values[at] ?? 0;
      if (value === 0) continue;
      sum += value;
      most = Math.max(most, value);
      count++;
    }
    [totals[channel], totals[4 + channel], totals[8 + channel]] = [sum, most, count];
  }
  return new Uint8Array(totals.buffer);
}

export class Executor {
  readonly contexts = new Set<Gl>();
  readonly timers = new Timers();
  /** Bytes that were sent ahead. */
  readonly blobs = new Map<number, Uint8Array>();
  reads: (Uint8Array | (() => Promise<Uint8Array>))[] = [];
  /** The bytes that came with the calls being prepared. */
  attached: Uint8Array = new Uint8Array();
  private readonly cells = new Map<number, Cell>();

  /** Decodes the arguments, so that a program does that only once. */
  prepare([fullName, self, result, given]: WireCall): PreparedCall {
    const [name, context, args] = [fullName.replace(/^gl\./, ''), this.cell(self), this.decode(given) as unknown[]];
    const made = this.cell(result);
    const run = result ? this.creation(name, context, made, args[0]) : this.step(name, context, args);
    return {
      name,
      context: name === 'createContext' ? made : context,
      run: run ?? this.plainCall(name, context, args),
    };
  }

  release(id: number): void {
    this.cells.get(id)?.release?.();
    this.cells.delete(id);
  }

  private cell(id: number): Cell {
    const cell = this.cells.get(id) ?? new Cell();
    this.cells.set(id, cell);
    return cell;
  }

  private creation(name: string, context: Cell, made: Cell, descriptor: unknown): () => void {
    if (name === 'createContext') {
      return () => {
        const gl = (made.object = makeContext(descriptor as ContextDescriptor));
        this.contexts.add(gl);
        made.release = () => this.contexts.delete(gl) && gl.getExtension('WEBGL_lose_context')?.loseContext();
      };
    }
    if (name !== 'createProgram' && methods.get(name)?.role !== 'create') throw new Error('it makes no object');
    return () => {
      const gl = context.object as Gl & Methods;
      made.release?.();
      const object = name === 'createProgram' ? makeProgram(gl, descriptor as ProgramDescriptor) : gl[name]?.();
      made.object = object as object;
      made.release = () => gl[name.replace('create', 'delete')]?.(object);
    };
  }

  private step(name: string, context: Cell, args: unknown[]): (() => void) | undefined {
    const gl = (): Gl => context.object as Gl;
    const [target, place] = args as [Cell, Place];
    const image = (): Image => ({
      ...place,
      object: place.target === GL.BACK ? null : target.object,
      format: formatOf(place.format, place.type),
    });
    const steps: Record<string, () => unknown> = {
      beginTimer: () => this.timers.begin(gl()),
      endTimer: () => this.timers.end(gl()),
      readTimers: () => this.reads.push(this.timers.take()),
      paint: () => paint(gl(), image(), place.aspect, args[2] as Uint8Array),
      resizeCanvas: () => Object.assign(gl().real.canvas, { width: Number(args[0]), height: Number(args[1]) }),
      read: () => {
        if (typeof args[1] === 'number') return this.reads.push(readBuffer(gl(), target.object ?? {}, args[1]));
        const bytes = readImage(gl(), image(), place.aspect, place.rectangle);
        return this.reads.push(place.totals ? totalsOf(bytes) : bytes);
      },
      useProgram: () => gl().useProgram((context.program = target ?? undefined)?.object ?? null),
      uniformBlockBinding: () => {
        const program = target.object as WebGLProgram;
        const index = gl().getUniformBlockIndex(program, String(args[1]));
        // A changed shader may no longer have the block.
        if (index !== GL.INVALID_INDEX) gl().uniformBlockBinding(program, index, Number(args[2]));
      },
    };
    return Object.hasOwn(steps, name) ? steps[name] : undefined;
  }

  private plainCall(name: string, context: Cell, args: unknown[]): () => void {
    const kinds = methods.get(name)?.kinds;
    if (!kinds) throw new Error('WebGL has no such call');
    args.forEach((value, index) => {
      const list = LISTS[kinds[index] ?? ''];
      if (list && Array.isArray(value)) args[index] = name === 'drawBuffers' ? value : list.from(value as number[]);
    });
    if (/^tex(Sub)?Image|^readPixels$/.test(name)) this.typePixels(name, args);
    const at = args.findIndex((value) => value instanceof Cell);
    const [cell, uniform] = [args[at] as Cell | undefined, kinds[0] === 'location' ? String(args[0]) : undefined];
    return () => {
      const gl = context.object as Gl & Methods;
      const method = gl[name];
      if (!method) throw new Error('it needs an extension that this GPU lacks');
      if (cell) args[at] = cell.object;
      if (uniform !== undefined) args[0] = this.location(gl, context.program, uniform);
      method(...args);
    };
  }

  /** WebGL wants an array that matches `type`. A read into the page's memory has none in a capture. */
  private typePixels(name: string, args: unknown[]): void {
    const [format, type, pixels] = args.slice(-3) as [number, number, unknown];
    const readsBytes = name === 'readPixels' && pixels === null;
    // Room for any setting of rows.
    const room = (): number => (Number(args[2]) + 8) * Number(args[3]) * texelBytes(format, type);
    const bytes = readsBytes ? new Uint8Array(room()) : pixels;
    if (bytes instanceof Uint8Array) args[args.length - 1] = new (viewFor(type))(bytes.slice().buffer);
  }

  private location(gl: Gl, program: Cell | undefined, name: string): WebGLUniformLocation | null {
    if (!program?.object) return null;
    let location = program.locations.get(name);
    if (location === undefined) program.locations.set(name, (location = gl.getUniformLocation(program.object, name)));
    return location;
  }

  private decode(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((element) => this.decode(element));
    if ('$object' in value) return this.blobs.get(value.$object as number) ?? this.cell(value.$object as number);
    if ('$bytes' in value) return this.attached.slice(...(value.$bytes as [number, number]));
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.decode(member)]));
  }
}
