// Puts the overlay on the page, in a shadow tree, and owns its keys and its refresh.
import { render } from 'preact';
import type { OverlayOptions, PanelName, WebGPUOptions } from '../probe/live/api';
import type { FrameStats } from '../probe/live/results';
import { App } from './app';
import { isTyping, panelKeys } from './keys';
import type { OverlayProbe } from './parts';
import { Recent } from './recent';
import { styles } from './styles';

const REFRESH_MS = 500;

export class Overlay {
  keys: boolean;
  private readonly host = document.createElement('framescope-overlay');
  private readonly root = this.host.attachShadow({ mode: 'open' });
  private readonly recent = new Recent();
  private readonly listening = new AbortController();
  private timer?: ReturnType<typeof setInterval>;
  private panel?: PanelName;
  private changed = true;
  private wasIdle = false;
  private readonly staysVisible: boolean;
  /** Whether it was the command timeline that turned tracking on. */
  private tracksCommands = false;

  constructor(
    private readonly probe: OverlayProbe,
    private readonly settings: WebGPUOptions,
    { visible = true, keys = true }: OverlayOptions,
  ) {
    this.keys = keys;
    this.staysVisible = visible;
    // Unlike a style element, this passes a strict content policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.root.adoptedStyleSheets = [sheet];
    probe.onFrameStats((stats) => this.add(stats));
    addEventListener('keydown', (event) => this.onKey(event), { capture: true, signal: this.listening.signal });
    // The page's controls should not take a click or a scroll on the overlay for one on the scene.
    for (const type of ['pointerdown', 'mousedown', 'click', 'wheel']) {
      this.host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
    if (visible) this.show();
  }

  show(panel?: PanelName): void {
    if (this.listening.signal.aborted) return;
    this.panel = panel;
    if (this.tracksCommands) this.settings.trackCommands = false;
    this.tracksCommands = panel === 'commands' && !this.settings.trackCommands;
    if (this.tracksCommands) this.settings.trackCommands = true;
    this.timer ??= setInterval(() => this.isStale() && this.draw(), REFRESH_MS);
    this.draw();
  }

  dispose(): void {
    this.listening.abort();
    this.hide();
  }

  private hide(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    render(null, this.root);
    this.host.remove();
  }

  private isStale(): boolean {
    return this.changed || this.panel !== undefined || !this.host.isConnected || this.recent.isIdle !== this.wasIdle;
  }

  private close(): void {
    this.show();
    if (!this.staysVisible) this.hide();
  }

  private add(stats: FrameStats): void {
    this.recent.add(stats);
    this.changed = true;
  }

  private toggle(panel: PanelName): void {
    if (panel === this.panel) this.close();
    else this.show(panel);
  }

  private onKey(event: KeyboardEvent): void {
    if (!this.keys || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    // Autofill sends key events with no key.
    const pressed = `${event.shiftKey ? 'Shift+' : ''}${(event.key as string | undefined)?.toUpperCase()}`;
    const [name] = Object.entries(panelKeys).find(([, key]) => key === pressed) ?? [];
    if (name) this.toggle(name as PanelName);
    if (pressed === 'ESCAPE' && this.timer !== undefined) this.close();
  }

  private draw(): void {
    if (document.hidden || !document.body || this.timer === undefined) return;
    [this.changed, this.wasIdle] = [false, this.recent.isIdle];
    // Outside the body, where a transform or a rewrite of its contents cannot reach it.
    if (!this.host.isConnected) document.documentElement.append(this.host);
    const { probe, recent, panel } = this;
    render(<App probe={probe} recent={recent} panel={panel} toggle={(name) => this.toggle(name)} />, this.root);
  }
}
