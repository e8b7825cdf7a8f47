// Counts what passes and bundles are told. This is the hot path: a frame makes thousands of these calls.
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
  /** The history has one line for each kind of command in a pass, which later ones add to. */
  logged?: Map<string, Details>;

  constructor(type: PassRecord['type'], label: string, regions: PassRecord['regions']) {
    this.pass = { type, label, regions, counts: this.counts };
  }
}

function logMerged(session: Session, open: OpenPass, type: string): void {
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
  pass.label ||= label;
  if (trackComputeShaders) (pass.dispatches ??= []).push({ pipelineId: pipeline?.info.id, workgroups });
  if (validateComputeShaders && pipeline && workgroups) checkDispatch(session, pipeline, workgroups);
  if (logDispatchCalls) console.log(`framescope: dispatch ${label} (${workgroups?.join(', ') ?? 'indirect'})`);
  session.logCommand('dispatch', label, workgroups ? { workgroups } : { indirect: true });
}

/** Calls come in long runs on one encoder, and remembering the last is quicker than the map. */
function cachedLookup(session: Session, passes: WeakMap<object, OpenPass>): (encoder: object) => OpenPass | undefined {
  let lastEncoder: object | undefined;
  let lastPass: OpenPass | undefined;
  const forget = (): void => (lastEncoder = lastPass = undefined);
  const find = (encoder: object): OpenPass | undefined => {
    if (!session.active) return undefined;
    if (!lastEncoder) session.frames.onPause(forget);
    lastEncoder = encoder;
    return (lastPass = passes.get(encoder));
  };
  return (encoder) => (encoder === lastEncoder ? lastPass : find(encoder));
}

export function hookPassCommands(
  session: Session,
  { pipelines, bindGroups }: WebGPUWatcher,
  passes: WeakMap<object, OpenPass>,
  bundles: WeakMap<GPURenderBundle, Counts>,
): void {
  const { settings } = session;
  const passOf = cachedLookup(session, passes);
  const stateChanged = (encoder: object, name: string): OpenPass | undefined => {
    const open = passOf(encoder);
    if (!open) return undefined;
    open.counts.stateChanges++;
    if (settings.trackCommands) logMerged(session, open, name);
    return open;
  };
  const drew = (encoder: object, vertices: number, instances: number): void => {
    const open = passOf(encoder);
    if (!open) return;
    open.counts.drawCalls++;
    open.counts.addPrimitives(open.primitive, vertices >>> 0, instances >>> 0);
    if (settings.trackCommands) logMerged(session, open, 'draw');
  };
  const rarely = <Args extends unknown[]>(
    owner: string,
    name: string,
    watch: (open: OpenPass, args: Args) => void,
  ): void =>
    session.after(owner, name, (encoder: object, args: Args) => {
      const open = passOf(encoder);
      if (open) watch(open, args);
    });

  for (const owner of ENCODERS) {
    session.wrap(owner, 'setPipeline', (inner) => {
      return function (this: object, ...args: [GPURenderPipeline]): void {
        inner.apply(this, args);
        const open = stateChanged(this, 'setPipeline');
        if (!open) return;
        open.pipeline = pipelines.recordOf(args[0]);
        open.primitive = open.pipeline?.primitive ?? Primitive.triangles;
        if (!open.pipeline && open.pass.type === 'render') open.counts.exact = false;
      };
    });
    session.wrap(owner, 'setBindGroup', (inner) => {
      return function (this: object, ...args: [number, GPUBindGroup | null]): void {
        inner.apply(this, args);
        const open = stateChanged(this, 'setBindGroup');
        if (open && bindGroups.sampling) bindGroups.bound(args[1], args[0], open.pipeline);
      };
    });
    for (const name of STATE_CHANGES.split(' ')) {
      session.wrap(owner, name, (inner) => {
        return function (this: object, ...args: unknown[]): void {
          inner.apply(this, args);
          stateChanged(this, name);
        };
      });
    }
  }
  for (const owner of RENDERERS) {
    for (const name of ['draw', 'drawIndexed']) {
      session.wrap(owner, name, (inner) => {
        return function (this: object, ...args: [number, number?]): void {
          inner.apply(this, args);
          drew(this, args[0], args.length > 1 ? (args[1] ?? 1) : 1);
        };
      });
    }
    for (const name of INDIRECT_DRAWS.split(' ')) {
      session.after(owner, name, (encoder: object) => {
        drew(encoder, 0, 0);
        const open = passOf(encoder);
        if (open) open.counts.exact = false;
      });
    }
  }
  rarely('GPURenderPassEncoder', 'executeBundles', (open, [given]: [Iterable<GPURenderBundle>]) => {
    const contents = listed(given).map((bundle) => bundles.get(bundle));
    for (const counts of contents) if (counts) open.counts.add(counts);
    if (contents.includes(undefined) || 'next' in given) open.counts.exact = false;
    if (settings.trackCommands) logMerged(session, open, 'executeBundles');
  });
  rarely('GPUComputePassEncoder', 'dispatchWorkgroups', (open, [x, y = 1, z = 1]: [number, number?, number?]) =>
    dispatched(session, open, [x >>> 0, y >>> 0, z >>> 0]),
  );
  rarely('GPUComputePassEncoder', 'dispatchWorkgroupsIndirect', (open) => dispatched(session, open));
}
