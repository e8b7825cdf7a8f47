// Counts what passes and bundles are told. This is the hot path: a frame makes thousands of these calls.
import { outOfLine } from '../../core/hooks';
import { Counts, Primitive } from '../counts';
import type { PassRecord } from '../frame-record';
import type { Triple } from '../results';
import type { Session } from '../session';
import type { BindGroups } from './bind-groups';
import { listed } from './descriptors';
import { checkDispatch } from './faults';
import type { PipelineRecord, Pipelines } from './pipelines';

const RENDERERS = 'GPURenderPassEncoder GPURenderBundleEncoder';
const ENCODERS = `${RENDERERS} GPUComputePassEncoder`;
const STATE_CHANGES =
  'setVertexBuffer setIndexBuffer setViewport setScissorRect setBlendConstant setStencilReference setImmediates';
const DISPATCHES = 'dispatchWorkgroups dispatchWorkgroupsIndirect';
const INDIRECT_DRAWS = 'drawIndirect drawIndexedIndirect multiDrawIndirect multiDrawIndexedIndirect';

type PipelineRecords = Pick<Pipelines, 'recordOf'>;
type Bindings = Pick<BindGroups, 'bound' | 'sampling'>;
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

/** By pass or bundle encoder. */
export type OpenPasses = WeakMap<object, OpenPass>;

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
    private readonly passes: OpenPasses,
  ) {}

  find(encoder: object): OpenPass | undefined {
    const { session } = this;
    const open = session.guard.active ? this.passes.get(encoder) : undefined;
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

function hookState({ guard, hooks }: Session, finder: PassFinder, pipelines: PipelineRecords, groups: Bindings): void {
  const pipelineSet = outOfLine(guard, (encoder: object, pipeline: GPURenderPipeline): void => {
    const open = finder.stateChanged(encoder, 'setPipeline');
    if (!open) return;
    open.pipeline = pipelines.recordOf(pipeline);
    finder.primitive = open.primitive = open.pipeline?.primitive ?? Primitive.triangles;
    if (!open.pipeline && open.pass.type === 'render') open.counts.exact = false;
  });
  hooks.wrap(ENCODERS, 'setPipeline', (inner) => {
    return function (this: object, ...args: [GPURenderPipeline]): void {
      inner.apply(this, args);
      pipelineSet(this, args[0]);
    };
  });
  const bound = outOfLine(guard, (encoder: object, index: number, group: GPUBindGroup | null): void => {
    const open = finder.stateChanged(encoder, 'setBindGroup');
    if (open) groups.bound(group, index, open.pipeline);
  });
  const stateChanged = outOfLine(guard, finder.stateChanged.bind(finder));
  hooks.wrap(ENCODERS, 'setBindGroup', (inner) => {
    return function (this: object, ...args: [number, GPUBindGroup | null]): void {
      inner.apply(this, args);
      if (this === finder.encoder && !groups.sampling) finder.counts.stateChanges++;
      else bound(this, args[0], args[1]);
    };
  });
  hooks.wrap(ENCODERS, STATE_CHANGES, (inner, name) => {
    return function (this: object, ...args: unknown[]): void {
      inner.apply(this, args);
      if (this === finder.encoder) finder.counts.stateChanges++;
      else stateChanged(this, name);
    };
  });
}

function hookDraws({ guard, hooks }: Session, finder: PassFinder): void {
  const drew = outOfLine(guard, finder.drew.bind(finder));
  hooks.wrap(RENDERERS, 'draw drawIndexed', (inner) => {
    return function (this: object, ...args: [number, number?]): void {
      inner.apply(this, args);
      const vertices = args[0] >>> 0;
      const instances = args.length > 1 ? (args[1] ?? 1) >>> 0 : 1;
      if (this !== finder.encoder) return void drew(this, vertices, instances);
      finder.counts.drawCalls++;
      finder.counts.addPrimitives(finder.primitive, vertices, instances);
    };
  });
  hooks.after(RENDERERS, INDIRECT_DRAWS, (encoder: object) => {
    const open = finder.drew(encoder, 0, 0);
    if (open) open.counts.exact = false;
  });
}

function hookBundles(session: Session, passes: OpenPasses): void {
  const { hooks } = session;
  const bundles = new WeakMap<GPURenderBundle, Counts>();
  hooks.after('GPUDevice', 'createRenderBundleEncoder', (_device, _, encoder: GPURenderBundleEncoder) => {
    passes.set(encoder, new OpenPass('render', encoder.label, []));
  });
  hooks.after('GPURenderBundleEncoder', 'finish', (encoder: object, _, bundle: GPURenderBundle) => {
    const open = passes.get(encoder);
    if (open) bundles.set(bundle, open.counts);
  });
  hooks.after('GPURenderPassEncoder', 'executeBundles', (encoder: object, [given]: [Iterable<GPURenderBundle>]) => {
    const open = passes.get(encoder);
    if (!open) return;
    const contents = listed(given).map((bundle) => bundles.get(bundle));
    for (const counts of contents) if (counts) open.counts.add(counts);
    if (contents.includes(undefined) || 'next' in given) open.counts.exact = false;
    logMerged(session, open, 'executeBundles');
  });
}

/** A pass's commands are counted once it has been put into the result. */
export function hookPassCommands(session: Session, pipelines: PipelineRecords, groups: Bindings): OpenPasses {
  const passes: OpenPasses = new WeakMap();
  const finder = new PassFinder(session, passes);
  hookState(session, finder, pipelines, groups);
  hookDraws(session, finder);
  hookBundles(session, passes);
  session.hooks.after(
    'GPUComputePassEncoder',
    DISPATCHES,
    (encoder: object, [x = 0, y = 1, z = 1]: number[], _, name) => {
      const open = passes.get(encoder);
      if (open) dispatched(session, open, name === 'dispatchWorkgroups' ? [x >>> 0, y >>> 0, z >>> 0] : undefined);
    },
  );
  return passes;
}
