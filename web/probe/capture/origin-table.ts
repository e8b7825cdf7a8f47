// Numbers the origins of the calls that are exported. record/capture_origins.cpp reads the table.
import { textOfStack } from '../core/stacks';
import { describe, type Subject } from '../engines/engines';
import type { CommandLog } from './command-log';
import type { Call } from './objects';
import { type Origin, origins } from './origins';

function numberIn(numbers: Map<string, number>, key: string): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) ?? 0;
}

function* callsOf(logs: (CommandLog | undefined)[]): Generator<Call, void> {
  for (const log of logs) yield* log?.calls() ?? [];
}

/** The pipeline and the numbers tell a call from its neighbours. Other objects may be made anew in each frame. */
function isSameCall(a: Call, b: Call): boolean {
  const counts = /^(setPipeline|draw|dispatch)/.test(a.name) && !a.name.endsWith('Indirect');
  return a.name === b.name && (!counts || a.args.every((arg, index) => arg === b.args[index]));
}

export class OriginTable {
  private readonly stacks = new Map<string, number>();
  private readonly rows = new Map<string, number>();
  private readonly shaders = new Set<string>();
  /** The calls of the frame after the capture, for as long as they are those of the frame being exported. */
  private twins?: Generator<Call, void>;

  constructor(private readonly nextFrame: (CommandLog | undefined)[]) {
    this.twins = callsOf(nextFrame);
  }

  /** From 1, or 0 for a call with none. Give it every call, in order. */
  numberOf(call: Call): number {
    if (call.name === 'createShaderModule') this.addShader((call.args[0] as GPUShaderModuleDescriptor).code);
    const twin = this.twinOf(call);
    return this.numberOfOrigin(call.origin ?? twin?.origin);
  }

  addShader(code: string): void {
    this.shaders.add(code);
  }

  numberOfOrigin(origin: Origin | undefined): number {
    return origin ? numberIn(this.rows, JSON.stringify(this.rowOf(origin))) + 1 : 0;
  }

  finish(): object {
    const shaders = [...this.shaders].map((code) => ({
      code,
      generated: (origins.engines?.generatedLines(code) ?? []).map(({ line, feature, stacks }) => ({
        line,
        feature,
        stacks: stacks.map((stack) => numberIn(this.stacks, stack)),
      })),
    }));
    const calls = [...this.rows.keys()].map((row) => JSON.parse(row) as unknown);
    return { engine: origins.engines?.name ?? '', calls, shaders, stacks: [...this.stacks.keys()] };
  }

  private twinOf(call: Call): Call | undefined {
    if (call.name === 'endFrame') this.twins = callsOf(this.nextFrame);
    const isCommand = call.method?.role === 'encode' && !/^GPU(Device|RenderBundleEncoder)$/.test(call.method.owner);
    if (!this.twins || !isCommand || call.name === 'finish') return undefined;
    let twin = this.twins.next().value;
    if (twin?.name === 'createCommandEncoder') twin = this.twins.next().value;
    if (twin && isSameCall(call, twin)) return twin;
    return (this.twins = undefined);
  }

  private rowOf({ stack = '[]', subject }: Origin): object {
    return {
      stack: numberIn(this.stacks, typeof stack === 'string' ? stack : textOfStack(stack)),
      ...(subject && this.wordsOf(subject)),
    };
  }

  private wordsOf(subject: Subject): object {
    const { stack, ...words } = describe(subject);
    return { subject: words, added: numberIn(this.stacks, stack) };
  }
}
