// All that an app with no overlay has of it. The rest is a file of its own.
import type { OverlayOptions, PanelName } from '../probe/live/api';
import type { Session } from '../probe/live/session';
import type { Overlay } from './overlay';
import type { OverlayProbe } from './parts';

const PANELS: PanelName[] = ['timing', 'buffers', 'pipelines', 'compute', 'commands', 'compare'];

export class OverlayLoader {
  private loaded?: Overlay;
  private readonly waiting: ((overlay: Overlay) => unknown)[] = [];

  constructor(
    probe: OverlayProbe,
    private readonly session: Session,
    options: OverlayOptions,
  ) {
    import('./overlay').then(
      ({ Overlay }) => {
        this.loaded = session.guard.active
          ? session.guard.run(() => new Overlay(probe, session.settings, options))
          : undefined;
        for (const action of this.waiting.splice(0)) this.use(action);
      },
      (failure) => console.warn("framescope: the overlay's file could not be loaded", failure),
    );
  }

  /** Now, or as soon as it is there. */
  use(action: (overlay: Overlay) => unknown): void {
    const { loaded } = this;
    if (loaded) this.session.guard.run(() => action(loaded));
    else this.waiting.push(action);
  }

  show(panel?: PanelName): void {
    if (panel !== undefined && !PANELS.includes(panel))
      throw new TypeError(`framescope: a panel is one of ${PANELS.join(', ')}`);
    this.use((overlay) => overlay.show(panel));
  }
}
