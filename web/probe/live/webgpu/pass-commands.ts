// Counts what passes and bundles are told. This is the hot path: a frame makes thousands of these calls.
import { outOfLine } from '../../hooks';
import { Counts, Primitive } from '../counts';
import type { PassRecord } from '../frame-record';
import type { Triple } from '../results';
import type { Session } from '../session';
import { listed } from './descriptors';
import { checkDispatch } from './faults';
import type { PipelineRecord } from './pipelines';
import type { WebGPUWatcher } from './watcher';

const RENDERERS = ['GPURenderPassEncoder', 'GPURenderBundleEncoder'];
const ENCODERS = [...RENDERERS, 'GPUComputePassEncoder'];
const STATE_CHANGES =
  'setVertexBuffer setIndexBuffer setViewport setScissorRect setBlendConstant setStencilReference setImmediates';
const INDIRECT_DRAWS = 'drawIndirect drawIndexedIndirect multiDrawIndirect multiDrawIndexedIndirect';

type Details = { calls: number; triangles?: number };

/** A pass or bundle that is being encoded. */
export class OpenPass {
  readonly pass: PassRecord;
  readonly counts = new Counts();
  pipeline?: PipelineRecord;
  primitive: number = Primitive.triangles;
  afterEnd?: () => void;
  /** A compute pass with no label is named after these. */
  readonly shaderNames?: Set<string>;
  /** The history has one line for each kind of command in a pass, which later ones add to. */
  logged?: Map<string, Details>;

  constructor(type: PassRecord['type'], label: string, regions: PassRecord['regions']) {
    this.pass = { type, label, regions, counts: this.counts };
    if (type === 'compute' && !label) this.shaderNames = new Set();
  }
}

function logMerged(session: Session, open: OpenPass, type: string): void {
  if (!session.settings.trackCommands) return;
  let details = (open.logged ??= new Map<string, Details>()).get(type);
  if (!details) {
    open.logged.set(type, (details = { calls: 0 }));
    session.logCommand(type, open.pass.label, details);
  }
  details.calls++;
  if (type === 'draw') Object.assign(details, { calls: open.counts.drawCalls, triangles: open.counts.triangles });
}

function dispatched(session: Session, open: OpenPass, workgroups?: Triple): void {
  const { pipeline, pass } = open;
  const { trackComputeShaders, validateComputeShaders, logDispatchCalls } = session.settings;
  const label = pipeline?.name ?? '';
  open.counts.dispatches++;
  if (open.shaderNames?.add(label)) {
    const [first = '', ...others] = open.shaderNames;
    pass.label = others.length > 0 ? `${first} and ${others.length} more` : first;
  }
  if (trackComputeShaders) (pass.dispatches ??= []).push({ pipelineId: pipeline?.info.id, workgroups });
  if (validateComputeShaders && pipeline && workgroups) checkDispatch(session, pipeline, workgroups);
  if (logDispatchCalls) console.log(`framescope: dispatch ${label} (${workgroups?.join(', ') ?? 'indirect'})`);
  session.logCommand('dispatch', label, workgroups ? { workgroups } : { indirect: true });
}

/** Finds an encoder's pass. Calls come in long runs on one encoder, and those need only add to `counts`. */
class PassFinder {
  /** Null while commands are logged, so that each takes the slow way. */
  encoder: object | null = null;
  counts = new Counts();
  primitive: number = Primitive.triangles;

  constructor(
    private readonly session: Session,
    private readonly passes: WeakMap<object, OpenPass>,
  ) {}

  find(encoder: object): OpenPass | undefined {
    const { session } = this;
    const open = session.active ? this.passes.get(encoder) : undefined;
    if (!open) return undefined;
    if (!this.encoder && !session.settings.trackCommands) session.frames.onPause(() => (this.encoder = null));
    this.encoder = session.settings.trackCommands ? null : encoder;
    this.counts = open.counts;
    this.primitive = open.primitive;
    return open;
  }

  stateChanged(encoder: object, name: string): OpenPass | undefined {
    const open = this.find(encoder);
    if (!open) return undefined;
    open.counts.stateChanges++;
    logMerged(this.session, open, name);
    return open;
  }

  drew(encoder: object, vertices: number, instances: number): OpenPass | undefined {
    const open = this.find(encoder);
    if (!open) return undefined;
    open.counts.drawCalls++;
    open.counts.addPrimitives(open.primitive, vertices, instances);
    logMerged(this.session, open, 'draw');
    return open;
  }
}

function hookState(
  session: Session,
  finder: PassFinder,
  owner: string,
  { pipelines, bindGroups }: WebGPUWatcher,
): void {
  const pipelineSet = outOfLine((encoder: object, pipeline: GPURenderPipeline): void => {
    const open = finder.stateChanged(encoder, 'setPipeline');
    if (!open) return;
    open.pipeline = pipelines.recordOf(pipeline);
    finder.primitive = open.primitive = open.pipeline?.primitive ?? Primitive.triangles;
    if (!open.pipeline && open.pass.type === 'render') open.counts.exact = false;
  });
  session.wrap(owner, 'setPipeline', (inner) => {
    return function (this: object, ...args: [GPURenderPipeline]): void {
      inner.apply(this, args);
      pipelineSet(this, args[0]);
    };
  });
  const bound = outOfLine((encoder: object, index: number, group: GPUBindGroup | null): void => {
    const open = finder.stateChanged(encoder, 'setBindGroup');
    if (open) bindGroups.bound(group, index, open.pipeline);
  });
  const stateChanged = outOfLine(finder.stateChanged.bind(finder));
  session.wrap(owner, 'setBindGroup', (inner) => {
    return function (this: object, ...args: [number, GPUBindGroup | null]): void {
      inner.apply(this, args);
      if (this === finder.encoder && !bindGroups.sampling) finder.counts.stateChanges++;
      else bound(this, args[0], args[1]);
    };
  });
  for (const name of STATE_CHANGES.split(' ')) {
    session.wrap(owner, name, (inner) => {
      return function (this: object, ...args: unknown[]): void {
        inner.apply(this, args);
        if (this === finder.encoder) finder.counts.stateChanges++;
        else stateChanged(this, name);
      };
    });
  }
}

function hookDraws(session: Session, finder: PassFinder, owner: string): void {
  const drew = outOfLine(finder.drew.bind(finder));
  for (const name of ['draw', 'drawIndexed']) {
    session.wrap(owner, name, (inner) => {
      return function (this: object, ...args: [number, number?]): void {
        inner.apply(this, args);
        const vertices = args[0] >>> 0;
        const instances = args.length > 1 ? (args[1] ?? 1) >>> 0 : 1;
        if (this !== finder.encoder) return void drew(this, vertices, instances);
        finder.counts.drawCalls++;
        finder.counts.addPrimitives(finder.primitive, vertices, instances);
      };
    });
  }
  for (const name of INDIRECT_DRAWS.split(' ')) {
    session.after(owner, name, (encoder: object) => {
      const open = finder.drew(encoder, 0, 0);
      if (open) open.counts.exact = false;
    });
  }
}

export function hookPassCommands(
  session: Session,
  parts: WebGPUWatcher,
  passes: WeakMap<object, OpenPass>,
  bundles: WeakMap<GPURenderBundle, Counts>,
): void {
  const finder = new PassFinder(session, passes);
  const rarely = <Args extends unknown[]>(
    owner: string,
    name: string,
    watch: (open: OpenPass, args: Args) => void,
  ): void =>
    session.after(owner, name, (encoder: object, args: Args) => {
      const open = passes.get(encoder);
      if (open) watch(open, args);
    });
  for (const owner of ENCODERS) hookState(session, finder, owner, parts);
  for (const owner of RENDERERS) hookDraws(session, finder, owner);
  rarely('GPURenderPassEncoder', 'executeBundles', (open, [given]: [Iterable<GPURenderBundle>]) => {
    const contents = listed(given).map((bundle) => bundles.get(bundle));
    for (const counts of contents) if (counts) open.counts.add(counts);
    if (contents.includes(undefined) || 'next' in given) open.counts.exact = false;
    logMerged(session, open, 'executeBundles');
  });
  rarely('GPUComputePassEncoder', 'dispatchWorkgroups', (open, [x, y = 1, z = 1]: [number, number?, number?]) =>
    dispatched(session, open, [x >>> 0, y >>> 0, z >>> 0]),
  );
  rarely('GPUComputePassEncoder', 'dispatchWorkgroupsIndirect', (open) => dispatched(session, open));
}
