// Who reads and writes the resource that is chosen in the Memory panel.
import type { JSX } from 'preact';
import { useAnswer } from '../asking';
import { formatCount } from '../format';
import { ResourceLink, SourceLine } from '../links';
import type { PanelProps } from '../panel';

export function ResourceDetails(props: PanelProps & { resource: number }): JSX.Element {
  const { source, model, selected, select, navigate, resource } = props;
  const uses = useAnswer(source, 'uses', { resource }).value;
  const found = model.textures.get(resource) ?? model.buffers.get(resource);
  const kind = model.textures.has(resource) ? 'texture' : 'buffer';
  const list = (title: string, side: 'readers' | 'writers'): JSX.Element => {
    const listed = uses?.[side] ?? [];
    const count = found?.[side] ?? 0;
    return (
      <section aria-label={title}>
        <h3>
          {title} <small>{count > 0 ? formatCount(count) : 'no event'}</small>
        </h3>
        <div class="users">
          {listed.map((use, index) => {
            const node = model.byId.get(use.event);
            return (
              <button key={index} class="row" aria-current={node === selected} onClick={() => select(node)}>
                <span class="number muted">{use.event || ''}</span>
                <span class="clip">
                  <span class={`dot ${node?.event.kind}`} />
                  {node?.event.name ?? 'Between events'}
                </span>
                <span class="muted">{use.as}</span>
              </button>
            );
          })}
        </div>
        {uses && count > listed.length && <p class="muted">and {formatCount(count - listed.length)} more</p>}
      </section>
    );
  };
  return (
    <>
      <header>
        <span class={`kind ${kind}`}>
          {kind} #{resource}
        </span>
        <button class="tool" aria-label="Close" onClick={() => navigate({ resource: undefined })}>
          ×
        </button>
      </header>
      <ResourceLink {...props} place={{ resource }} />
      <SourceLine source={model.report.info.resources.find(({ id }) => id === resource)?.source} />
      {found && found.readers + found.writers + found.uploads === 0 && <p class="callout">No event uses it.</p>}
      {found && found.uploads > 0 && <p>Uploads from the page: {formatCount(found.uploads)}</p>}
      {list('Written by', 'writers')}
      {list('Read by', 'readers')}
    </>
  );
}
