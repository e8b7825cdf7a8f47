// What changed one pixel, over the whole capture.
import type { JSX } from 'preact';
import type { Numbers, PixelStep } from '../../../../api/results';
import { Awaited, useAnswer } from '../../asking';
import { formatCount, formatNumbers } from '../../format';
import type { PanelProps } from '../../panel';
import { Card, Empty, NumberField } from '../../parts';
import type { Params } from '../../sources';
import type { Pixel } from './viewport';

const remarks: Partial<Record<PixelStep['kind'], string>> = {
  'pass start': 'pass begins',
  'pass end': 'ends, and discards it',
};

const rejections: Record<string, string> = {
  'back-facing': 'Rejected: culled by the way it faces',
  scissored: 'Rejected by the scissor',
  discarded: 'Rejected: the shader discards it',
  'stencil-test': 'Rejected by the stencil test',
  'depth-test': 'Rejected by the depth test',
  masked: 'Rejected by the write mask',
  '': 'No change: it passes, and leaves an equal value',
};

function whyUnchanged({ kind, rejected }: PixelStep, isDraw: boolean): string {
  if (rejected !== undefined) return rejections[rejected] ?? rejected;
  if (kind === 'pass start') return 'No change: cleared to an equal value';
  return isDraw ? 'No change: hidden, discarded or equal' : 'No change: it wrote an equal value, or none here';
}

function Texel({ label, values, gamma }: { label: string; gamma: boolean; values: Numbers | undefined }): JSX.Element {
  const [red = 0, green = values?.length === 1 ? red : 0, blue = values?.length === 1 ? red : 0] = (values ?? []).map(
    (value) => Number(value) || 0,
  );
  return (
    <span class="texel" title={values && formatNumbers(values)}>
      <span class="muted">{label}</span>
      <i style={{ background: values && `color(${gamma ? 'srgb-linear' : 'srgb'} ${red} ${green} ${blue})` }} />
      <code>{values ? formatNumbers(values, 4) : 'not kept'}</code>
    </span>
  );
}

function Step({
  step,
  gamma,
  model,
  selected,
  select,
  navigate,
}: PanelProps & { step: PixelStep; gamma: boolean }): JSX.Element {
  const node = model.byId.get(step.event ?? 0);
  const isDraw = node?.event.kind === 'draw';
  return (
    <li class={step.changed ? 'changed' : 'unchanged'}>
      <button disabled={!node} aria-current={node !== undefined && node === selected} onClick={() => select(node)}>
        <span class="clip">
          <span class={`dot ${node?.event.kind ?? 'copy'}`} />
          {node ? `${node.event.id} ${node.event.name}` : 'writeTexture'}
          <small>{remarks[step.kind]}</small>
        </span>
        {step.changed ? (
          <>
            <Texel gamma={gamma} label="before" values={step.before} />
            <Texel gamma={gamma} label="after" values={step.after} />
          </>
        ) : (
          <span class="muted">{whyUnchanged(step, isDraw)}</span>
        )}
      </button>
      {isDraw && (
        <button
          class="link debug-link"
          onClick={() => navigate({ panel: 'debug', event: step.event, stage: 'fragment' })}
        >
          Debug
        </button>
      )}
    </li>
  );
}

export function PixelHistory(
  props: PanelProps & { part: Params; gamma: boolean; pixel: Pixel; pick: (pixel: Pixel | undefined) => void },
): JSX.Element {
  const { pixel, pick } = props;
  const asked = useAnswer(props.source, 'history', { ...props.part, ...pixel });
  const history = asked.value;
  const whole = (value: number): number => Math.max(0, Math.floor(value));
  const close = (
    <button class="tool" aria-label="Close the pixel history" onClick={() => pick(undefined)}>
      ×
    </button>
  );
  return (
    <Card title="Pixel history" class="history" tools={close}>
      <div class="toolbar">
        <NumberField label="x" value={pixel.x} set={(x) => pick({ ...pixel, x: whole(x) })} />
        <NumberField label="y" value={pixel.y} set={(y) => pick({ ...pixel, y: whole(y) })} />
      </div>
      {!history && <Awaited asked={asked} what="A pixel's history" />}
      {history?.steps.length === 0 && (
        <Empty title="Nothing changes this pixel">It ends the capture as it began, and no draw falls on it.</Empty>
      )}
      {history && history.leftOut > 0 && (
        <p class="callout">{formatCount(history.leftOut)} earlier draws fall here too, and are left out.</p>
      )}
      <ol>
        {history?.steps.map((step, index) => (
          <Step key={index} {...props} step={step} />
        ))}
      </ol>
    </Card>
  );
}
