import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Resource } from '../data';
import { formatBytes, formatCount } from '../format';
import { matcher } from '../model';
import type { PanelProps } from '../panel';
import { Bar, Card, Empty, Search } from '../parts';
import { VirtualList } from '../virtual-list';

const usageOf = ({ used }: Resource): string => (used ? '' : 'unused');

function ResourceRow({ resource, largest }: { resource: Resource; largest: number }): JSX.Element {
  const { id, kind, label, description, bytes } = resource;
  return (
    <div class="row" role="listitem">
      <span class="number muted">{id}</span>
      <span class="clip" title={label}>
        <span class={`dot ${kind}`} title={kind} />
        {label || <span class="muted">unlabelled {kind}</span>}
      </span>
      <span class="clip muted" title={description}>
        {description}
      </span>
      <span class="unused">{usageOf(resource)}</span>
      <Bar kind={kind} share={bytes / largest} />
      <span class="number">{formatBytes(bytes)}</span>
    </div>
  );
}

export function Memory({ model }: PanelProps): JSX.Element {
  const { resources, memory } = model.report.info;
  const [query, setQuery] = useState('');
  const bySize = useMemo(() => [...resources].sort((a, b) => b.bytes - a.bytes), [resources]);
  const rows = useMemo(() => {
    const matches = matcher(query);
    return bySize.filter((item) => matches(item.id, [item.kind, item.label, item.description, usageOf(item)]));
  }, [bySize, query]);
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
          <span />
          <span />
          <span class="number">Size</span>
        </div>
        {rows.length > 0 ? (
          <VirtualList
            rows={rows}
            attributes={{ role: 'list', 'aria-label': 'Resources by size' }}
            renderRow={(resource) => (
              <ResourceRow key={resource.id} resource={resource} largest={bySize[0]?.bytes || 1} />
            )}
          />
        ) : (
          <Empty title={query ? 'No resource matches' : 'No buffers or textures'} />
        )}
      </Card>
    </>
  );
}
