// The frames being captured. A resource's contents are kept as they were just before the queue first touched it, so the
// capture holds what these frames need and no more. Small buffers, of which a frame may touch thousands, are all copied
// at once before it begins.
import type { Resource } from '../../gpu/regions';
import type { CommandLog } from './command-log';
import type { Snapshot } from './deferred';
import { Unwatched } from './unwatched';
import { creations, liveResources, resources, type Call } from './objects';
import { visitCommands, type Visit } from './resource-use';
import { Notes } from './notes';
import { holdsContents, isUsable, Snapshots } from './snapshots';
import { marks, readMarks, setMark, type Mark } from './submit-marks';

export interface Step {
  call: Call;
  /** Gives the reason if the browser rejected the call, which then had no effect. */
  failure?: () => Promise<string | undefined>;
}

export class Recording {
  readonly steps: Step[] = [];
  readonly before = new Map<Resource, Snapshot>();
  readonly after = new Map<Resource, Snapshot>();
  readonly notes = new Notes();
  readonly snapshots = new Snapshots();
  /** Resources that were alive at the end, whether or not the frames used them. */
  alive: Resource[] = [];
  /** Resources whose contents were not kept, because a submit that then failed was about to replace them. */
  readonly unreplaced = new Set<Resource>();
  /** What the frame after these submitted, where that is needed for its stacks. */
  readonly nextFrame: (CommandLog | undefined)[] = [];
  frames = 0;
  /** The one that was given work first. */
  device?: GPUDevice;

  private readonly known = new Set<object>();
  private readonly written = new Set<Resource>();
  private readonly walked = new Set<unknown>();
  private readonly markReads = new Map<GPUDevice, Promise<(mark: Mark) => boolean> | undefined>();
  private readonly canvasesWritten = new Set<GPUTexture>();

  constructor(readonly firstFrame: number) {}

  /** Call before the first frame. */
  keepSmallBuffers(): void {
    const small = liveResources().filter((resource) => Unwatched.has(resource));
    this.touchAll((visit) => small.forEach((buffer) => visit(buffer, 'read')));
  }

  note(text: string, gap: boolean): void {
    this.notes.add(text, gap);
  }

  created(call: Call): void {
    this.steps.push({ call });
    // A new resource holds zeros, here and in a replay.
    if (call.result) this.known.add(call.result);
  }

  /** Call just before an upload. Its result needs no checking, unless it is what a canvas shows. */
  uploading(resource: Resource): void {
    const canvas = resources.get(resource)?.canvas;
    if (canvas || !this.known.has(resource)) this.touchAll((visit) => visit(resource, canvas ? 'write' : 'read'));
    this.snapshots.deferred.changing(resource);
  }

  /** Call just after the queue's work, which may have drawn to a canvas. */
  touched(): void {
    for (const texture of this.canvasesWritten) {
      this.snapshots.keepCanvas(texture);
      // A bind group is looked into only once, so a later write through the same one would go unseen.
      if (!(texture.usage & GPUTextureUsage.STORAGE_BINDING)) this.canvasesWritten.delete(texture);
    }
  }

  /** Call just before the submit. */
  submitting(device: GPUDevice, buffers: GPUCommandBuffer[]): void {
    this.device ??= device;
    const recorded = buffers.filter((buffer) => creations.get(buffer));
    const skipped = this.touchAll((visit) => {
      for (const buffer of recorded) visitCommands(creations.get(buffer)?.commands, this.walked, visit);
    });
    if (recorded.length < buffers.length) {
      this.note('a command buffer that was encoded more than three frames before the capture is missing from it', true);
      this.snapshots.deferred.allChanging();
    }
    const [first] = recorded;
    if (!first) return;
    const mark = marks.get(first);
    if (mark) {
      setMark(mark);
      this.markReads.set(mark.device, undefined);
    }
    const failure = async (): Promise<string | undefined> => {
      if (mark && (await this.markReads.get(mark.device))?.(mark)) return undefined;
      for (const resource of skipped) this.unreplaced.add(resource);
      return 'it failed validation';
    };
    this.steps.push({ call: { name: 'submit', self: device, args: [recorded] }, failure });
  }

  /** Call just before the page destroys the resource. */
  destroying(resource: Resource): void {
    if (this.written.delete(resource)) this.keepResults([resource]);
  }

  endFrame(presented: GPUTexture[]): void {
    this.steps.push({ call: { name: 'endFrame', self: undefined, args: [presented] } });
    this.canvasesWritten.clear();
    this.frames++;
  }

  finish(): void {
    this.keepResults([...this.written]);
    for (const device of this.markReads.keys()) {
      const read = readMarks(device, this.snapshots.readback(device));
      // The export reports a failure; until then the page must not see it as an unhandled rejection.
      read.catch(() => undefined);
      this.markReads.set(device, read);
    }
    this.alive = liveResources();
  }

  private keepResults(results: Resource[]): void {
    // A multisampled texture is large, and shows in whatever is resolved or computed from it.
    const worthKeeping = (resource: Resource): boolean => !('sampleCount' in resource && resource.sampleCount > 1);
    this.snapshots.take(results.filter(isUsable).filter(holdsContents).filter(worthKeeping), this.after, 'now');
  }

  /** Gives the resources that were not copied because they are about to be replaced. */
  private touchAll(walk: (visit: Visit) => void): Resource[] {
    const wanted: Resource[] = [];
    const skipped: Resource[] = [];
    const changing: Resource[] = [];
    walk((resource, access) => {
      if (access !== 'read') {
        changing.push(resource);
        this.written.add(resource);
        if (resources.get(resource)?.canvas) this.canvasesWritten.add(resource as GPUTexture);
      }
      if (this.known.has(resource)) return;
      if (!isUsable(resource)) {
        // This call will fail, but a later one may find the same bind group usable.
        this.walked.clear();
        return;
      }
      this.known.add(resource);
      if (holdsContents(resource)) (access === 'replace' ? skipped : wanted).push(resource);
    });
    if (wanted.length > 0) this.snapshots.take(wanted, this.before, 'lazily');
    for (const resource of changing) this.snapshots.deferred.changing(resource);
    return skipped;
  }
}
