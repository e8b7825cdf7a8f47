// The shell: header, tabs, the open panel and the details pane.
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import type { DataSource } from './data';
import { Details } from './details';
import { usePageKeys } from './keys';
import { loadModel, type Model } from './model';
import type { Panel, PanelProps } from './panel';
import { panels } from './panels';
import { Empty } from './parts';
import { useRoute } from './route';
import { toggleTheme } from './theme';

function Header({ model, current, openPanel }: PanelProps & { current: Panel }): JSX.Element {
  const { url } = model.report.info;
  return (
    <header class="top">
      <h1>
        frame<b>scope</b>
      </h1>
      <nav aria-label="Panels">
        {panels.map((panel, index) => {
          const badge = panel.badge?.(model);
          return (
            <button
              key={panel.id}
              aria-current={panel === current}
              title={`Key: ${index + 1}`}
              onClick={() => openPanel(panel.id)}
            >
              {panel.title}
              {badge ? <span class="badge">{badge}</span> : null}
            </button>
          );
        })}
      </nav>
      <span class="url clip" title={url}>
        {url}
      </span>
      <button class="tool" aria-label="Switch between light and dark" title="Light or dark" onClick={toggleTheme}>
        ◐
      </button>
    </header>
  );
}

function useShortcuts({ select, openPanel }: PanelProps): void {
  const searchBox = (): HTMLElement | null => document.querySelector('input[type=search]');
  usePageKeys((key) => {
    const panel = panels[Number(key.key) - 1];
    if (panel) openPanel(panel.id);
    if (key.key === 'Escape') select(undefined);
    if (key.key !== '/') return;
    key.preventDefault();
    if (!searchBox()) openPanel('events');
    // After the panel has rendered.
    queueMicrotask(() => searchBox()?.focus());
  });
}

function Shell({ source, model }: { source: DataSource; model: Model }): JSX.Element {
  const [route, navigate] = useRoute();
  const current = panels.find(({ id }) => id === route.panel) ?? panels[0];
  const props: PanelProps = {
    source,
    model,
    selected: route.event === undefined ? undefined : model.byId.get(route.event),
    select: (node) => navigate({ event: node?.event.id }),
    openPanel: (panel) => navigate({ panel }),
  };
  useShortcuts(props);
  useEffect(() => {
    document.title = `${model.report.info.url} · framescope`;
  }, [model]);
  return (
    <div class="shell">
      <Header {...props} current={current} />
      <main key={current.id} aria-label={current.title}>
        <current.View {...props} />
      </main>
      <Details {...props} />
    </div>
  );
}

export function App({ source }: { source: DataSource }): JSX.Element {
  const [model, setModel] = useState<Model>();
  const [failure, setFailure] = useState<string>();
  const fail = (error: unknown): void => setFailure(String(error));
  useErrorBoundary(fail);
  useLayoutEffect(() => void loadModel(source).then(setModel, fail), [source]);
  if (failure !== undefined) {
    return <Empty title="This report cannot be shown">Write it again with framescope profile. {failure}</Empty>;
  }
  return model ? <Shell source={source} model={model} /> : <Empty title="Loading…" />;
}
