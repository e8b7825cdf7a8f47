// Steps through the shader of one pixel, vertex or invocation.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Scalars, ShaderStep, ShaderTrace } from '../../../../api/results';
import { Awaited, NeedsView, Refused, Working } from '../../asking';
import { formatCount, formatNumbers } from '../../format';
import { isWork } from '../../model';
import type { PanelProps } from '../../panel';
import { Card, Choice, Empty, NumberField } from '../../parts';
import { withPlainLines } from '../../shader-data';
import type { Params } from '../../sources';
import { ExpressionPicture } from './expression-picture';
import { callsAt, type Stepping, useStepping } from './stepping';
import './debug.css';

const axesOf: Record<string, string[]> = {
  fragment: ['x', 'y'],
  vertex: ['Vertex', 'Instance'],
  compute: ['x', 'y', 'z'],
};
const axes = ['x', 'y', 'z'] as const;

const valueText = (value: Scalars): string => formatNumbers([value].flat(), 6);
const valuesText = ({ values, taken }: ShaderStep): string =>
  taken === undefined
    ? Object.entries(values)
        .map(([name, value]) => `${name} = ${valueText(value)}`)
        .join('; ')
    : String(taken);

function Controls({
  stepping: { steps, at, goTo, run, asked },
  trace,
  breaks,
}: {
  stepping: Stepping;
  trace: ShaderTrace;
  breaks: ReadonlySet<number>;
}): JSX.Element {
  const depth = steps[at]?.depth ?? 0;
  const isBreak = ({ line }: ShaderStep): boolean => breaks.has(line);
  const within = (most: number) => (step: ShaderStep) => step.depth <= most || isBreak(step);
  const moves: [string, 1 | -1, (step: ShaderStep) => boolean][] = [
    ['Run back', -1, isBreak],
    ['Back over', -1, within(depth)],
    ['Back', -1, () => true],
    ['Into', 1, () => true],
    ['Over', 1, within(depth)],
    ['Out', 1, within(depth - 1)],
    ['Run', 1, isBreak],
  ];
  return (
    <div class="toolbar">
      <span class="choice">
        {moves.map(([name, direction, wants]) => (
          <button key={name} onClick={() => run(direction, wants)}>
            {name}
          </button>
        ))}
      </span>
      <button class="tool" disabled={trace.firstNotFinite === undefined} onClick={() => goTo(trace.firstNotFinite!)}>
        First NaN or infinity
      </button>
      <NumberField label="Step" value={at} set={(step) => goTo(Math.floor(step))} />
      <span class="muted">of {formatCount(trace.total)}</span>
      <Working asked={asked} />
    </div>
  );
}

function Listing({
  text,
  call,
  breaks,
  toggle,
}: {
  text: string;
  call: ShaderStep[];
  breaks: ReadonlySet<number>;
  toggle: (line: number) => void;
}): JSX.Element {
  const current = useRef<HTMLLIElement>(null);
  const line = call.at(-1)?.line;
  const lastOfLine = new Map(call.map((step) => [step.line, step]));
  useLayoutEffect(() => current.current?.scrollIntoView({ block: 'center' }), [line]);
  return (
    <ol class="listing" aria-label="Traced source">
      {withPlainLines(text)
        .split('\n')
        .map((code, index) => {
          const step = lastOfLine.get(index + 1);
          return (
            <li key={index} ref={index + 1 === line ? current : null} aria-current={index + 1 === line}>
              <button
                aria-label={`Break at line ${index + 1}`}
                aria-pressed={breaks.has(index + 1)}
                onClick={() => toggle(index + 1)}
              >
                {index + 1}
              </button>
              <span>
                {code} {step && <i>{valuesText(step)}</i>}
              </span>
            </li>
          );
        })}
    </ol>
  );
}

function Stepper({ source, invocation }: PanelProps & { invocation: Params }): JSX.Element {
  const stepping = useStepping(source, invocation);
  const [breaks, setBreaks] = useState<ReadonlySet<number>>(new Set());
  const trace = stepping.asked.latest;
  if (!trace) return <Awaited asked={stepping.asked} what="A trace" />;
  const calls = callsAt(stepping.steps, stepping.at);
  const call = calls[0] ?? [];
  const values = new Map(call.flatMap((step) => Object.entries(step.values)));
  const toggle = (line: number): void =>
    setBreaks(new Set(breaks.has(line) ? [...breaks].filter((each) => each !== line) : [...breaks, line]));
  return (
    <>
      <Controls stepping={stepping} trace={trace} breaks={breaks} />
      <Refused asked={stepping.asked} />
      {trace.notes.length > 0 && <p class="callout">{trace.notes.join(' ')}</p>}
      <div class="stepper">
        <Listing text={trace.source} call={call} breaks={breaks} toggle={toggle} />
        <div>
          <h3>
            {calls
              .map((each) => each[0]!.function)
              .reverse()
              .join(' › ')}
          </h3>
          <dl aria-label="Values">
            {[...values].map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{valueText(value)}</dd>
              </div>
            ))}
          </dl>
          {trace.stage === 'fragment' && (
            <ExpressionPicture source={source} event={trace.event.id} line={call.at(-1)?.line ?? 1} />
          )}
        </div>
      </div>
    </>
  );
}

export function Debug(props: PanelProps): JSX.Element {
  const { source, selected, route, navigate } = props;
  if (!source.live) return <NeedsView what="Stepping through a shader" />;
  if (!selected || !isWork(selected))
    return <Empty title="Select a draw or dispatch">Or choose Debug in a pixel's history, or in a mesh.</Empty>;
  const stages = selected.event.kind === 'draw' ? ['fragment', 'vertex'] : ['compute'];
  const stage = stages.find((each) => each === route.stage) ?? stages[0]!;
  const invocation = { event: selected.event.id, stage, x: route.x ?? 0, y: route.y ?? 0, z: route.z ?? 0 };
  const tools = (
    <span class="toolbar">
      {stages.length > 1 && (
        <Choice
          label="Stage"
          options={stages}
          value={stage}
          choose={(name) => navigate({ stage: name, x: undefined, y: undefined })}
        />
      )}
      {axesOf[stage]!.map((label, axis) => (
        <NumberField
          key={label}
          label={label}
          value={invocation[axes[axis]!]}
          set={(value) => navigate({ [axes[axis]!]: Math.max(0, Math.floor(value)) })}
        />
      ))}
    </span>
  );
  return (
    <Card title={`Debug: ${selected.event.name}`} class="fill debug" tools={tools}>
      <Stepper key={JSON.stringify(invocation)} {...props} invocation={invocation} />
    </Card>
  );
}
