// WebGL against WebGPU. The side that this page does not draw comes from a kept run, or from a `watch --json` file.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FrameStats } from '../../probe/live/results';
import { bytes, count, ms, Table, type PanelProps } from '../parts';
import { familyOf, median, type Family } from '../recent';

type Runs = Partial<Record<Family, FrameStats[]>>;

const STORAGE_KEY = 'framescope.compare';
const FAMILIES = ['webgl', 'webgpu'] as const;
const metrics: [string, keyof FrameStats, (value?: number) => string][] = [
  ['Draw calls', 'drawCalls', count],
  ['Triangles', 'triangles', count],
  ['State changes', 'stateChanges', count],
  ['CPU time', 'cpuTimeMs', ms],
  ['GPU time', 'gpuTimeMs', ms],
  ['CPU + GPU', 'frameTimeMs', ms],
  ['GPU memory', 'memoryBytes', bytes],
  ['Waited for shaders', 'shaderCompileMs', ms],
];

function runsOf(text: string): Runs {
  const { frames } = JSON.parse(text) as { frames: FrameStats[] };
  const sides = FAMILIES.map((family) => [family, frames.filter((frame) => familyOf(frame) === family)] as const);
  return Object.fromEntries(sides.filter(([, side]) => side.length > 0));
}

function keptRuns(): Runs {
  try {
    return runsOf(localStorage.getItem(STORAGE_KEY) ?? '');
  } catch {
    return {}; // Nothing is kept, or this page may not use storage.
  }
}

export function ComparePanel({ probe, recent }: PanelProps): JSX.Element {
  const [others, setOthers] = useState(keptRuns);
  const [note, setNote] = useState('');
  const isLive = (family: Family): boolean => recent.frames[family].length > 0;
  const sides = FAMILIES.map((family) => (isLive(family) ? recent.frames[family] : (others[family] ?? [])));
  const keep = (): void => {
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ frames: sides.flatMap((side) => side.slice(-120)) }));
      setNote('Kept. Open the other version of the app on this site to compare.');
    } catch {
      setNote('This page may not use storage.');
    }
  };
  const load = (file?: File): void =>
    void file
      ?.text()
      .then((text) => setOthers({ ...others, ...runsOf(text) }))
      .catch(() => setNote('That file is not the output of framescope watch --json.'));
  const title = (name: string, family: Family): string =>
    isLive(family) || !others[family] ? name : `${name} (saved)`;
  const { issues } = probe.getWebGPUMigrationReport();
  return (
    <>
      <Table
        head={['Median', title('WebGL', 'webgl'), title('WebGPU', 'webgpu')]}
        rows={metrics.map(([name, field, show]) => [name, ...sides.map((frames) => show(median(frames, field)))])}
      />
      <div class="actions">
        <button onClick={keep}>Keep this run</button>
        <label class="button">
          Load a watch run
          <input type="file" accept=".json" hidden onChange={(event) => load(event.currentTarget.files?.[0])} />
        </label>
      </div>
      {note && <p class="dim">{note}</p>}
      {issues.length > 0 && <h2>Moving this page to WebGPU</h2>}
      {issues.map(({ severity, message, suggestion }) => (
        <p>
          <b class={severity === 'error' ? 'problem' : 'dim'}>{severity}</b> {message}{' '}
          <span class="dim">{suggestion}</span>
        </p>
      ))}
    </>
  );
}
