// The overlay's frame: the figures and graph that are always there, and the panel that is open.
import type { JSX } from 'preact';
import type { PanelName } from '../probe/live/api';
import type { FrameStats } from '../probe/live/results';
import { panelKeys } from './keys';
import { BuffersPanel } from './panels/buffers';
import { CommandsPanel } from './panels/commands';
import { ComparePanel } from './panels/compare';
import { ComputePanel } from './panels/compute';
import { PipelinesPanel } from './panels/pipelines';
import { TimingPanel } from './panels/timing';
import { counted, ms, type PanelProps } from './parts';
import { KEPT_FRAMES, median } from './recent';

const panels: Record<PanelName, { title: string; View: (props: PanelProps) => JSX.Element }> = {
  timing: { title: 'Timing', View: TimingPanel },
  buffers: { title: 'Buffers', View: BuffersPanel },
  pipelines: { title: 'Pipelines', View: PipelinesPanel },
  compute: { title: 'Compute', View: ComputePanel },
  commands: { title: 'Commands', View: CommandsPanel },
  compare: { title: 'Compare', View: ComparePanel },
};

const apiNames = { webgpu: 'WebGPU', webgl2: 'WebGL 2', webgl: 'WebGL 1' };
const SHOWN_FRAMES = 20;
const LEAST_SCALE_MS = 0.125;

function Graph({ frames }: { frames: FrameStats[] }): JSX.Element {
  const longest = Math.max(LEAST_SCALE_MS, ...frames.flatMap(({ cpuTimeMs, gpuTimeMs = 0 }) => [cpuTimeMs, gpuTimeMs]));
  const top = 2 ** Math.ceil(Math.log2(longest));
  const path = (field: 'cpuTimeMs' | 'gpuTimeMs'): string =>
    frames
      .map(({ [field]: value }, index) => {
        if (value === undefined) return '';
        const move = frames[index - 1]?.[field] === undefined ? 'M' : 'L';
        return `${move}${KEPT_FRAMES - frames.length + index} ${(100 - (100 * value) / top).toFixed(1)}`;
      })
      .join('');
  return (
    <div class="graph">
      <svg viewBox={`0 -2 ${KEPT_FRAMES - 1} 104`} preserveAspectRatio="none" role="img" aria-label="CPU and GPU times">
        <path class="cpu" d={path('cpuTimeMs')} />
        <path class="gpu" d={path('gpuTimeMs')} />
      </svg>
      <span class="dim">{top} ms</span>
    </div>
  );
}

/** A frame that mostly waits for the display has no bottleneck. `framescope watch` draws the line at the same place. */
function boundText(cpu: number, gpu: number, interval = 0): string {
  if (cpu + gpu < interval / 2) return 'time to spare';
  return gpu > cpu ? 'GPU-bound' : 'CPU-bound';
}

function Figures({ probe, recent }: PanelProps): JSX.Element {
  const frames = recent.current.slice(-SHOWN_FRAMES);
  const last = frames.at(-1);
  const [cpu, gpu] = [median(frames, 'cpuTimeMs'), median(frames, 'gpuTimeMs')];
  const interval = last && (last.timestamp - (frames[0]?.timestamp ?? 0)) / (frames.length - 1);
  return (
    <>
      <div class="line">
        <b>{probe.appName || 'framescope'}</b>
        <span class="dim">
          {last ? apiNames[last.api] : 'no frame yet'}
          {recent.isIdle ? ' · idle' : interval ? ` · ${(1000 / interval).toFixed(interval > 100 ? 1 : 0)} fps` : ''}
        </span>
      </div>
      <div class="line">
        <span class="cpu">CPU {ms(cpu)}</span>
        <span class="gpu">GPU {ms(gpu)}</span>
        <span>
          {recent.isIdle
            ? 'when it last drew'
            : gpu !== undefined && cpu !== undefined && boundText(cpu, gpu, interval)}
        </span>
      </div>
      <Graph frames={recent.current} />
      <div class="line dim">
        <span>{counted(last?.drawCalls, 'draw')}</span>
        <span>
          {last?.exact === false && '≈ '}
          {counted(last?.triangles, 'triangle')}
        </span>
        <span>{counted(last?.stateChanges, 'state change')}</span>
      </div>
    </>
  );
}

export type AppProps = PanelProps & { panel?: PanelName; toggle: (panel: PanelName) => void };

export function App(props: AppProps): JSX.Element {
  const { probe, recent, panel, toggle } = props;
  const open = panel && panels[panel];
  return (
    <main class={open ? 'wide' : undefined}>
      <Figures probe={probe} recent={recent} />
      <nav>
        {Object.entries(panels).map(([name, { title }]) => (
          <button
            title={`Key: ${panelKeys[name as PanelName]}`}
            aria-pressed={name === panel}
            onClick={() => toggle(name as PanelName)}
          >
            {title}
          </button>
        ))}
      </nav>
      {open && (
        <section key={panel} aria-label={open.title}>
          <open.View probe={probe} recent={recent} />
        </section>
      )}
    </main>
  );
}
