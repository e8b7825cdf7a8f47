// The shell: header, tabs, the open panel, and beside it the event tree or the details pane.
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { Awaited, Working } from './asking';
import { Details } from './details';
import { usePageKeys } from './keys';
import { type Measuring, useMeasuring } from './measuring';
import type { Model } from './model';
import type { Panel, PanelProps } from './panel';
import { panels } from './panels';
import { EventTree } from './panels/events';
import { Empty } from './parts';
import { useRoute } from './route';
import type { DataSource } from './sources';
import { toggleTheme } from './theme';

function Header({ source, model, measuring, current, navigate }: PanelProps & { current: Panel }): JSX.Element {
  const { url } = model.report.info;
  const background = measuring.analysis.busy ? measuring.analysis : measuring.timing;
  return (
    <header class="top">
      <h1>
        frame<b>scope</b>
      </h1>
      <nav aria-label="Panels">
        {panels.map((panel, index) => {
          const badge = panel.badge?.(model);
          const isAbsent = panel.needsView && !source.live;
          return (
            <button
              key={panel.id}
              aria-current={panel === current}
              class={isAbsent ? 'absent' : ''}
              title={isAbsent ? 'Needs framescope view' : index < 9 ? `Key: ${index + 1}` : undefined}
              onClick={() => navigate({ panel: panel.id })}
            >
              {panel.title}
              {badge ? <span class="badge">{badge}</span> : null}
            </button>
          );
        })}
      </nav>
      <span class="url clip" title={url}>
        {background.progress ? <Working asked={background} /> : (model.report.file ?? url)}
      </span>
      <button class="tool" aria-label="Switch between light and dark" title="Light or dark" onClick={toggleTheme}>
        ◐
      </button>
    </header>
  );
}

function useShortcuts({ select, navigate }: PanelProps): void {
  const searchBox = (): HTMLElement | null => document.querySelector('input[type=search]');
  usePageKeys((key) => {
    const panel = panels[Number(key.key) - 1];
    if (panel) navigate({ panel: panel.id });
    if (key.key === 'Escape') select(undefined);
    if (key.key !== '/') return;
    key.preventDefault();
    if (!searchBox()) navigate({ panel: 'events' });
    // After the panel has rendered.
    queueMicrotask(() => searchBox()?.focus());
  });
}

function PanelView({ current, ...props }: PanelProps & { current: Panel }): JSX.Element {
  const [failure] = useErrorBoundary() as [unknown, () => void];
  return (
    <main aria-label={current.title}>
      {failure instanceof Error ? (
        <Empty title="This panel cannot be shown">{failure.message}</Empty>
      ) : (
        <current.View {...props} />
      )}
    </main>
  );
}

function Shell({ source, model, measuring }: { source: DataSource; model: Model; measuring: Measuring }): JSX.Element {
  const [route, navigate] = useRoute();
  const [treeIsOpen, setTreeIsOpen] = useState(true);
  const current = panels.find(({ id }) => id === route.panel) ?? panels[0];
  const props: PanelProps = {
    source,
    model,
    selected: route.event === undefined ? undefined : model.byId.get(route.event),
    select: (node) => navigate({ event: node?.event.id }),
    route,
    navigate,
    measuring,
  };
  useShortcuts(props);
  useEffect(() => {
    document.title = `${model.report.file ?? model.report.info.url} · framescope`;
  }, [model]);
  return (
    <div class={current.besideTree ? 'shell with-tree' : 'shell'}>
      <Header {...props} current={current} />
      {current.besideTree && (
        <div class={treeIsOpen ? 'tree' : 'tree closed'}>
          <EventTree {...props} compact />
          <button
            class="handle"
            aria-label={treeIsOpen ? 'Hide the event tree' : 'Show the event tree'}
            onClick={() => setTreeIsOpen(!treeIsOpen)}
          >
            {treeIsOpen ? '‹' : '›'}
          </button>
        </div>
      )}
      <PanelView key={current.id} {...props} current={current} />
      {!current.besideTree && <Details {...props} />}
    </div>
  );
}

export function App({ source }: { source: DataSource }): JSX.Element {
  const measuring = useMeasuring(source);
  const { model, report } = measuring;
  return model ? <Shell source={source} model={model} measuring={measuring} /> : <Awaited asked={report} what="This" />;
}
