// The shown version's machine code, beside its source: the figures, and the instructions with what they wait for.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Executable, MachineCode } from '../../../../api/results';
import { Awaited, NeedsView, useAnswer } from '../../asking';
import { formatCount } from '../../format';
import { figureNames } from '../../machine-code-data';
import type { ProfiledStage } from '../../shader-data';
import type { PanelProps } from '../../panel';
import { Choice, Empty } from '../../parts';
import { InstructionList } from './instruction-list';
import './machine-code.css';

interface CodeProps extends PanelProps {
  event: number;
  stage: string;
  /** The module's text as it is shown: the baseline, a revision, or a draft, which changes with every key. */
  text: string;
  original: string;
  isDraft: boolean;
  /** The shown version's line profile. */
  counted: ProfiledStage | undefined;
  /** The cursor's, from 1. */
  line: number;
  showLine: (line: number) => void;
}

/** Stays chosen from one shader to the next. */
let lastArch: string | undefined;

function figuresOf(executable: Executable): Map<string, string> {
  const figures = new Map<string, string>();
  for (const [key, name] of Object.entries(figureNames)) {
    const value = executable[key as keyof typeof figureNames];
    if (value !== undefined) figures.set(name, formatCount(value));
  }
  const { occupancy } = executable;
  return occupancy ? figures.set('Occupancy', `${occupancy.waves} of ${occupancy.slots}`) : figures;
}

function Figures({ executable, baseline }: { executable: Executable; baseline?: Executable }): JSX.Element {
  const before = figuresOf(baseline ?? executable);
  return (
    <dl class="isa-figures">
      {[...figuresOf(executable)].map(([name, value]) => (
        <div key={name}>
          <dt class="muted">{name}</dt>
          <dd>
            {before.get(name) !== value && <span class="muted">{before.get(name)} → </span>}
            <b>{value}</b>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Compiled(props: CodeProps & { code: MachineCode; baseline?: MachineCode }): JSX.Element {
  const { code, stage, counted } = props;
  const [chosen, choose] = useState<string>();
  const programs = code.stages.filter((each) => each.stage === stage);
  const nameOf = ({ waveSize }: Executable): string => `Waves of ${waveSize}`;
  const executable = programs.find((each) => nameOf(each) === chosen) ?? programs[0];
  if (!executable) return <Empty title="The driver made no code for this stage" />;
  const matches = counted?.sourceHash === executable.sourceHash;
  const mix = Object.entries(executable.mix ?? {}).sort(([, a], [, b]) => b - a);
  const remarks = [
    ...code.findings.map(({ text }) => text).filter((text) => text.startsWith(`The ${stage} `)),
    ...code.warnings,
    ...(counted && !matches ? ['The line profile is of another text, so its counts are not shown.'] : []),
  ];
  return (
    <>
      <div class="isa-summary">
        <p class="muted">
          {code.estimate ? `Estimates for ${code.arch}, which is not here` : code.device}; {code.driver}
        </p>
        {programs.length > 1 && (
          <Choice label="Wave size" options={programs.map(nameOf)} value={nameOf(executable)} choose={choose} />
        )}
        <Figures
          executable={executable}
          baseline={props.baseline?.stages.find(({ name }) => name === executable.name)}
        />
        {executable.unmatchedPercent !== undefined && (
          <p class="muted">
            {mix.map(([unit, count]) => `${unit} ${count}`).join(', ')}. {executable.unmatchedPercent.toFixed(0)}% are
            tied to no line.
          </p>
        )}
        {remarks.map((text) => (
          <p key={text} class="callout">
            {text}
          </p>
        ))}
      </div>
      <InstructionList
        key={`${code.device} ${executable.name} ${executable.sourceHash}`}
        instructions={executable.instructions ?? []}
        counts={new Map(matches ? counted.lines.map(({ line, executions }) => [line, executions]) : [])}
        line={props.line}
        showLine={props.showLine}
      />
    </>
  );
}

function Served(props: CodeProps): JSX.Element {
  const { source, event, stage, text, original, isDraft } = props;
  const offered = useAnswer(source, 'chips', {});
  const [chosen, choose] = useState(lastArch);
  const arch = chosen ?? offered.value?.chips[0]?.arch;
  const question = arch === undefined || isDraft ? undefined : { event, stage, arch };
  const baseline = useAnswer(source, 'isa', question, '');
  const revision = useAnswer(source, 'isa', text === original ? undefined : question, text);
  const shown = text === original ? baseline : revision;
  if (!offered.value) return <Awaited asked={offered} what="Machine code" />;
  return (
    <>
      <select aria-label="Chip" value={arch} onChange={(change) => choose((lastArch = change.currentTarget.value))}>
        {offered.value.chips.map((chip) => (
          <option key={chip.arch} value={chip.arch}>
            {chip.name}
          </option>
        ))}
      </select>
      {isDraft ? (
        <Empty title="A draft has no machine code yet">Compile and measure it.</Empty>
      ) : shown.value ? (
        <Compiled {...props} code={shown.value} baseline={baseline.value} />
      ) : (
        <Awaited asked={shown} what="Machine code" />
      )}
    </>
  );
}

export function MachineCodeView(props: CodeProps): JSX.Element {
  if (props.source.live) return <Served {...props} />;
  const code = props.model.report.machineCode?.find(({ event }) => event.id === props.event);
  return code ? <Compiled {...props} code={code} /> : <NeedsView what="Machine code" />;
}
