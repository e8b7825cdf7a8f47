import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Resource } from '../../../api/results';
import { formatBytes, formatCount } from '../format';
import { usePageKeys } from '../keys';
import { matcher } from '../model';
import type { PanelProps } from '../panel';
import { Bar, Card, Empty, Search } from '../parts';
import { VirtualList } from '../virtual-list';

const usageOf = ({ used }: Resource): string => (used ? '' : 'unused');

function ResourceRow({
  resource,
  largest,
  model,
  route,
  navigate,
}: PanelProps & { resource: Resource; largest: number }): JSX.Element {
  const { id, kind, label, description, bytes } = resource;
  const uses = model.textures.get(id) ?? model.buffers.get(id);
  const count = (events: number): string => (events > 0 ? formatCount(events) : '');
  return (
    <div class="row" role="listitem" aria-current={id === route.resource} onClick={() => navigate({ resource: id })}>
      <span class="number muted">{id}</span>
      <span class="clip" title={label}>
        <span class={`dot ${kind}`} title={kind} />
        {label || id === model.canvas ? (uses?.name ?? label) : <span class="muted">unlabelled {kind}</span>}
      </span>
      <span class="clip muted" title={description}>
        {description}
      </span>
      <span class="number">{uses && count(uses.writers + uses.uploads)}</span>
      <span class="number">{uses && count(uses.readers)}</span>
      <span class="unused">{usageOf(resource)}</span>
      <Bar kind={kind} share={bytes / largest} />
      <span class="number">{formatBytes(bytes)}</span>
    </div>
  );
}

export function Memory(props: PanelProps): JSX.Element {
  const { model, route, navigate } = props;
  const { resources, memory } = model.report.info;
  const [query, setQuery] = useState('');
  const bySize = useMemo(() => [...resources].sort((a, b) => b.bytes - a.bytes), [resources]);
  const rows = useMemo(() => {
    const matches = matcher(query);
    return bySize.filter((item) => matches(item.id, [item.kind, item.label, item.description, usageOf(item)]));
  }, [bySize, query]);
  const index = rows.findIndex(({ id }) => id === route.resource);
  usePageKeys((key) => {
    const next = rows[index + ({ ArrowDown: 1, ArrowUp: -1 }[key.key] ?? NaN)];
    if (!next) return;
    key.preventDefault();
    navigate({ resource: next.id });
  });
  const totals = {
    Total: memory.totalBytes,
    Textures: memory.textureBytes,
    Buffers: memory.bufferBytes,
    'Unused in the capture': resources.reduce((sum, { used, bytes }) => (used ? sum : sum + bytes), 0),
  };
  const tools = (
    <>
      <span class="muted">
        {formatCount(rows.length)} of {formatCount(resources.length)}
      </span>
      <Search label="Search resources" onQuery={setQuery} />
    </>
  );
  return (
    <>
      <div class="totals">
        {Object.entries(totals).map(([title, bytes]) => (
          <Card key={title} title={title}>
            <p class="figure">{formatBytes(bytes)}</p>
          </Card>
        ))}
      </div>
      <Card title="Resources" class="fill resources" tools={tools}>
        <div class="row head">
          <span class="number">Id</span>
          <span>Label</span>
          <span>Description</span>
          <span class="number">Writes</span>
          <span class="number">Reads</span>
          <span />
          <span />
          <span class="number">Size</span>
        </div>
        {rows.length > 0 ? (
          <VirtualList
            rows={rows}
            reveal={index}
            attributes={{ role: 'list', 'aria-label': 'Resources by size' }}
            renderRow={(resource) => (
              <ResourceRow key={resource.id} {...props} resource={resource} largest={bySize[0]?.bytes || 1} />
            )}
          />
        ) : (
          <Empty title={query ? 'No resource matches' : 'No buffers or textures'} />
        )}
      </Card>
    </>
  );
}
