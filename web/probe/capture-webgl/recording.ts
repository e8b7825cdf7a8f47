// The frames that are being captured, and what their objects held before them.
import type { GlCall } from '../../webgl/context';
import type { Aspect } from '../../webgl/read-image';
import { Notes } from '../capture/notes';
import { contentsOf } from './describe';
import { type Context, type Known, known, labelOf } from './objects';
import { Snapshot } from './snapshot';
import type { Call } from './tape';

/** What changed so lately will probably change again, and reading it then would stall the frame. */
const RECENT_FRAMES = 3;

export class Recording {
  frames = 0;
  readonly notes = new Notes();
  readonly snapshots = new Map<Context, Snapshot>();
  /** Those whose every call is checked for an error, which is slow. */
  readonly checked = new Set<Context>();
  /** Those that the frames have called. */
  readonly used = new Set<Context>();
  /** What the page's own run left in the canvases, and in whatever else it can draw to. */
  readonly results = new Map<object, GlCall[]>();
  /** The calls of the frames, and those of the frame after them. */
  calls: Call[] = [];
  nextFrame: Call[] = [];
  private readonly kept = new Map<object, GlCall[] | Error>();

  constructor(readonly firstFrame: number) {}

  join(context: Context): void {
    if (context.gl.isContextLost() || this.snapshots.has(context)) return;
    const snapshot = context.quietly(() => new Snapshot(context));
    this.snapshots.set(context, snapshot);
    // A page that has only just begun has had no chance to show that it makes mistakes.
    if (context.hasErred || this.firstFrame === 0) this.checked.add(context);
    for (const object of snapshot.calls.keys()) {
      const state = known.get(object);
      if (state && (state.drawnTo || state.changedAt >= this.firstFrame - RECENT_FRAMES)) this.keep(object);
    }
  }

  /** Gives the call that stands for the making of an object. */
  made(object: object): Call {
    this.kept.set(object, []);
    return { name: 'made', args: [object] };
  }

  /** Call it before an object changes. All others are read only if the frames turn out to need them. */
  keep(object: object): void {
    const state = known.get(object);
    if (!state || this.kept.has(object) || !this.snapshots.get(state.context)?.calls.has(object)) return;
    this.kept.set(
      object,
      this.read(object, state, (aspect) => !this.isClearedDepth(state, aspect)),
    );
  }

  /** Gives each object's only once. */
  takeContents(object: object): GlCall[] {
    this.keep(object);
    const contents = this.kept.get(object) ?? [];
    this.kept.set(object, []);
    if (!(contents instanceof Error)) return contents;
    const [label, kind] = [labelOf(object), known.get(object)?.kind.toLowerCase()];
    this.notes.add(`${label ? `${kind} '${label}'` : `a ${kind}`} could not be read: ${contents.message}`, true);
    return [];
  }

  takeResults(): void {
    for (const object of [...this.used].flatMap((context) => context.objects())) {
      const state = known.get(object);
      if (!state?.drawnTo || state.deleted || state.samples > 1) continue;
      const contents = this.read(object, state, (aspect) => aspect === 'all' || state.kind === 'Texture');
      if (!(contents instanceof Error)) this.results.set(object, contents);
    }
  }

  /** WebGL 1 gives up a renderbuffer's depth only to a long search, and most pages clear it in every frame. */
  private isClearedDepth({ kind, context, clearedAt }: Known, aspect: Aspect): boolean {
    const isSlow = kind === 'Renderbuffer' && context.gl.version === 1 && aspect === 'depth-only';
    return isSlow && clearedAt >= this.firstFrame - 1;
  }

  private read(object: object, state: Known, wanted: (aspect: Aspect) => boolean): GlCall[] | Error {
    try {
      return state.context.quietly(() => contentsOf(object, state, wanted));
    } catch (failure) {
      return failure as Error;
    }
  }
}
