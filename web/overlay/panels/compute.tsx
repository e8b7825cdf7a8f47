import type { JSX } from 'preact';
import type { ComputeShaderInfo } from '../../probe/live/results';
import { count, counted, Facts, Fold, List, ms, type PanelProps } from '../parts';

function ComputeShader({ shader }: { shader: ComputeShaderInfo }): JSX.Element {
  const lines = shader.source?.split('\n');
  const width = String(lines?.length).length;
  return (
    <>
      <Facts
        facts={[
          ['Entry point', shader.entryPoint],
          ['Workgroup size', shader.workgroupSize?.join(' × ')],
          ['Workgroups', shader.workgroups?.join(' × ')],
          ['Invocations', count(shader.invocations)],
          ['GPU time', ms(shader.time)],
        ]}
      />
      {lines && <pre>{lines.map((line, index) => `${String(index + 1).padStart(width)}│ ${line}`).join('\n')}</pre>}
    </>
  );
}

export function ComputePanel({ probe }: PanelProps): JSX.Element {
  const { shaders, totalDispatches, totalInvocations, uncountedDispatches } = probe.getComputeStats();
  return (
    <>
      <p>
        This frame: {counted(totalDispatches, 'dispatch')}, {counted(totalInvocations, 'invocation')}
        {uncountedDispatches > 0 && ` (${uncountedDispatches} indirect or unknown dispatches are not counted)`}
      </p>
      <List
        items={shaders}
        empty="The page has no compute shader."
        nameOf={({ label }) => label}
        show={(shader, index) => (
          <Fold
            key={`${shader.label} ${index}`}
            title={shader.label}
            aside={`${count(shader.dispatches)} dispatched`}
            open={index === 0}
            body={() => <ComputeShader shader={shader} />}
          />
        )}
      />
    </>
  );
}
