// All that is in force at the selected event, in the order in which the GPU meets it.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Binding, EventState, FactList } from '../../../api/results';
import { Awaited, useAnswer } from '../asking';
import { formatBytes, formatCount, formatNumbers } from '../format';
import { ResourceLink, Stack } from '../links';
import { isWebGl } from '../model';
import type { PanelProps } from '../panel';
import { Card, Empty, Facts } from '../parts';
import './pipeline.css';

type StateProps = PanelProps & { state: EventState };

const valuesInPlace = 24;

function FactCard({ title, facts }: { title: string; facts: FactList | undefined }): JSX.Element | null {
  return facts ? (
    <Card title={title}>
      <Facts facts={facts} />
    </Card>
  ) : null;
}

function Call(props: StateProps): JSX.Element {
  const { selected, state } = props;
  const { pipeline } = state;
  const [program, kind] = isWebGl(props.model) ? ['program', 'context'] : ['pipeline', 'layout'];
  return (
    <Card title="Call" tools={<code>{selected?.event.call}</code>}>
      <Facts facts={{ ...state.arguments, [program]: pipeline?.label, [kind]: pipeline?.layout }} />
      <Facts
        facts={Object.fromEntries(state.operands.map((end) => [end.role, <ResourceLink {...props} place={end} />]))}
      />
      {!pipeline && state.operands.length === 0 && (
        <p class="muted">
          Select a draw{program === 'pipeline' && ' or dispatch'} to see its {program}.
        </p>
      )}
    </Card>
  );
}

function Stages({ state, navigate }: StateProps): JSX.Element {
  return (
    <>
      {state.pipeline?.stages.map(({ stage, entryPoint, facts }) => (
        <Card
          key={stage}
          title={`${stage.replace(/^./, (first) => first.toUpperCase())} stage`}
          tools={
            <button class="link" onClick={() => navigate({ panel: 'shaders', stage })}>
              Open the shader
            </button>
          }
        >
          <Facts facts={{ 'entry point': <code>{entryPoint}</code>, ...facts }} />
        </Card>
      ))}
    </>
  );
}

function VertexInput(props: StateProps): JSX.Element | null {
  const { vertexBuffers = [], indexBuffer } = props.state;
  if (vertexBuffers.length === 0 && !indexBuffer) return null;
  const webGl = isWebGl(props.model);
  return (
    <Card title="Vertex input">
      <table class="listing">
        <tr>
          {[webGl ? 'Location' : 'Slot', 'Attribute', 'Format', 'Offset', 'Buffer'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
        {vertexBuffers.flatMap((buffer) =>
          buffer.attributes.map(({ location, name, format, offset }, index) => (
            <tr key={location}>
              <td class="muted">{index === 0 && buffer.slot}</td>
              <td>
                <code>{name}</code> {!webGl && <span class="muted">@location({location})</span>}
              </td>
              <td>{format}</td>
              <td>{offset}</td>
              {index === 0 && (
                <td rowSpan={buffer.attributes.length}>
                  <ResourceLink {...props} place={buffer} use={`vertices ${buffer.slot}`} />
                  <span class="muted">
                    {buffer.offset > 0 && `, from byte ${formatCount(buffer.offset)}`}, stride {buffer.stride} by{' '}
                    {buffer.stepMode}
                  </span>
                </td>
              )}
            </tr>
          )),
        )}
        {indexBuffer && (
          <tr>
            <td />
            <td>indices</td>
            <td>{indexBuffer.format}</td>
            <td>{indexBuffer.offset}</td>
            <td>
              <ResourceLink {...props} place={indexBuffer} use="indices" />
            </td>
          </tr>
        )}
      </table>
    </Card>
  );
}

function BoundValues({ source, selected, resource, use }: PanelProps & { resource: number; use: string }): JSX.Element {
  const params = { resource, event: selected?.event.id, use, first: 0, count: valuesInPlace + 1 };
  const asked = useAnswer(source, 'buffer-rows', params);
  if (!asked.value) return <Awaited asked={asked} what="Reading a buffer" />;
  const { rows } = asked.value;
  const facts = rows
    .slice(0, valuesInPlace)
    .map(({ name, cells }) => [name, cells.map(({ values }) => formatNumbers(values)).join('; ')] as const);
  return <Facts facts={{ ...Object.fromEntries(facts), '…': rows.length > valuesInPlace ? 'and more' : undefined }} />;
}

function samplerSummary(sampler: FactList): string {
  if ('TEXTURE_MIN_FILTER' in sampler) return `, ${[...new Set(Object.values(sampler))].join(', ')}`;
  const distinct = (...names: string[]): string => [...new Set(names.map((name) => sampler[name]))].join('/');
  const { mipmapFilter, maxAnisotropy, compare } = sampler;
  return [
    distinct('minFilter', 'magFilter'),
    `${mipmapFilter} mips`,
    distinct('addressModeU', 'addressModeV', 'addressModeW'),
    maxAnisotropy !== '1' && `${maxAnisotropy}× anisotropic`,
    compare && `compares ${compare}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function BindingRow(props: PanelProps & { entry: Binding }): JSX.Element {
  const { group, binding, name, type, space, stages, unknownUse, resource, offset, size, sampler } = props.entry;
  const [open, setOpen] = useState(false);
  const use = `binding ${group}.${binding}`;
  const isPart = size !== undefined && size !== props.model.buffers.get(resource ?? 0)?.size;
  return (
    <>
      <tr>
        <td class="muted">
          {isWebGl(props.model) ? `${group === 0 ? 'unit' : 'index'} ${binding}` : `${group}.${binding}`}
        </td>
        <td>
          <code>{name}</code>
        </td>
        <td>
          {type} {space && <span class="muted">{space}</span>}
        </td>
        <td class="muted">{stages.join(', ') || (unknownUse ? 'not known' : 'unused')}</td>
        <td>
          {resource !== undefined && <ResourceLink {...props} place={{ ...props.entry, resource }} use={use} />}
          {isPart && <span class="muted">{`, ${formatBytes(size)} from byte ${formatCount(offset ?? 0)}`}</span>}
          {sampler && samplerSummary(sampler)}
        </td>
        <td class="number">
          {(sampler ?? (size !== undefined && stages.length > 0 && props.source.live)) && (
            <button class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
              {open ? 'Hide' : sampler ? 'Details' : 'Values'}
            </button>
          )}
        </td>
      </tr>
      {open && (
        <tr class="opened">
          <td />
          <td colSpan={5}>
            {sampler ? <Facts facts={sampler} /> : <BoundValues {...props} resource={resource!} use={use} />}
          </td>
        </tr>
      )}
    </>
  );
}

function Bindings(props: StateProps): JSX.Element | null {
  const { bindings = [] } = props.state;
  if (bindings.length === 0) return null;
  return (
    <Card title={isWebGl(props.model) ? 'Textures and uniform blocks' : 'Bind groups'}>
      <table class="listing">
        <tr>
          {['Binding', isWebGl(props.model) ? 'GLSL name' : 'WGSL name', 'Type', 'Stages', 'Resource', ''].map(
            (title) => (
              <th key={title}>{title}</th>
            ),
          )}
        </tr>
        {bindings.map((entry) => (
          <BindingRow key={`${entry.group}.${entry.binding} ${entry.name} ${entry.type}`} {...props} entry={entry} />
        ))}
      </table>
    </Card>
  );
}

function Uniforms({ state: { uniforms } }: StateProps): JSX.Element | null {
  return uniforms ? (
    <Card title="Uniforms">
      <table class="listing">
        {uniforms.map(({ name, type, value }) => (
          <tr key={name}>
            <td>
              <code>{name}</code>
            </td>
            <td class="muted">{type}</td>
            <td>{value}</td>
          </tr>
        ))}
      </table>
    </Card>
  ) : null;
}

function Targets(props: StateProps): JSX.Element {
  return (
    <>
      {props.state.targets.map((target) => (
        <Card key={target.role} title={`Target: ${target.role}`}>
          <Facts
            facts={{
              [isWebGl(props.model) ? 'attached' : 'view']: <ResourceLink {...props} place={target} />,
              resolveTarget: target.resolve && <ResourceLink {...props} place={target.resolve} />,
              ...target.facts,
            }}
          />
        </Card>
      ))}
    </>
  );
}

export function Pipeline(props: PanelProps): JSX.Element {
  const { source, selected } = props;
  const asked = useAnswer(source, 'state', selected && { event: selected.event.id });
  const state = asked.latest;
  if (!selected)
    return <Empty title="No event is selected">Choose one on the left, or step with the arrow keys.</Empty>;
  if (!state) return <Awaited asked={asked} what="The state of this event" />;
  const inner = { ...props, state };
  return (
    <div class="pipeline" aria-busy={asked.busy}>
      <div class="cards">
        <Call {...inner} />
        <Stages {...inner} />
      </div>
      <VertexInput {...inner} />
      <Bindings {...inner} />
      <Uniforms {...inner} />
      <div class="cards">
        <FactCard title="Primitive" facts={state.pipeline?.primitive} />
        <FactCard title="Depth and stencil" facts={state.pipeline?.depthStencil} />
        <Targets {...inner} />
        <FactCard title="Multisample" facts={state.pipeline?.multisample} />
        <FactCard title={isWebGl(props.model) ? 'Viewport and scissor' : 'Pass state'} facts={state.dynamic} />
      </div>
      {state.stack && (
        <Card title="JavaScript">
          <Stack stack={state.stack} />
        </Card>
      )}
    </div>
  );
}
