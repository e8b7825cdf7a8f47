import type { JSX } from 'preact';
import type { PassTiming } from '../../probe/live/results';
import { formatShare } from '../../viewer/format';
import { count, Facts, ms, Table, type PanelProps } from '../parts';

const MOST_PASSES = 100;

function Passes({ title, passes, total }: { title: string; passes: PassTiming[]; total: number }): JSX.Element | null {
  if (passes.length === 0) return null;
  const longest = new Set([...passes].sort((a, b) => b.duration - a.duration).slice(0, MOST_PASSES));
  const rows = passes
    .filter((pass) => longest.has(pass))
    .map(({ label, duration }) => {
      const share = total ? duration / total : 0;
      return [
        label,
        <div class="bar">
          <div style={{ width: `${100 * share}%` }} />
        </div>,
        ms(duration),
        formatShare(share, 0),
      ];
    });
  return (
    <>
      <h2>{passes.length > MOST_PASSES ? `${title}: the longest ${MOST_PASSES} of ${passes.length}` : title}</h2>
      <div class="passes">
        <Table rows={rows} />
      </div>
    </>
  );
}

export function TimingPanel({ probe }: PanelProps): JSX.Element {
  const { passes, totalGpuTime: total, reason } = probe.getGPUTiming();
  const { objects, meshes, lights } = probe.getSceneStats();
  const ofType = (wanted: string): PassTiming[] => passes.filter(({ type }) => type === wanted);
  return (
    <>
      <Facts
        facts={[
          ['Frame GPU time', total === undefined ? `not measured: ${reason}` : ms(total)],
          [
            'Scene',
            objects ? `objects: ${count(objects)}, meshes: ${count(meshes)}, lights: ${count(lights)}` : undefined,
          ],
        ]}
      />
      <Passes title="Render passes" passes={ofType('render')} total={total ?? 0} />
      <Passes title="Compute passes" passes={ofType('compute')} total={total ?? 0} />
      {probe.getDiagnostics().map(({ message, suggestion }) => (
        <p>
          <span class="problem">{message}</span> {suggestion}
        </p>
      ))}
    </>
  );
}
