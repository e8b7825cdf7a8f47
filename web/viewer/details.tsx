// The pane beside every panel: the selected event or, with none, the capture.
import type { JSX } from 'preact';
import { useAnswer } from './asking';
import { formatAdapter, formatBytes, formatCount, formatInterval, formatMs, formatShare } from './format';
import { SourceLine, Stack } from './links';
import { ancestorsOf, costliest, type EventNode, isWork, shareOfFrame } from './model';
import type { PanelProps } from './panel';
import { analysisFacts } from './panels/experiments';
import { ResourceDetails } from './panels/resource-details';
import { EventBars, Facts } from './parts';

function EventDetails(props: PanelProps & { node: EventNode }): JSX.Element {
  const { source, model, node, select, navigate } = props;
  const { event } = node;
  const stack = useAnswer(source, 'state', { event: event.id }).value?.stack;
  const inside = costliest(node.children, 8);
  return (
    <>
      <header>
        <span class={`kind ${event.kind}`}>
          {event.kind} #{event.id}
        </span>
        <button class="tool" aria-label="Clear the selection" onClick={() => select(undefined)}>
          ×
        </button>
      </header>
      <h2>{event.name}</h2>
      <nav class="path" aria-label="Enclosing events">
        {ancestorsOf(node).map((parent) => (
          <button key={parent.event.id} class="link" onClick={() => select(parent)}>
            {parent.event.name}
          </button>
        ))}
      </nav>
      {event.ms ? (
        <p class="figure">{formatMs(event.ms.median)}</p>
      ) : (
        event.unmeasured && <p class="callout">Not timed: {event.unmeasured}</p>
      )}
      {event.rough && <p class="callout">Rough: it is too short to tell from the work around it.</p>}
      <SourceLine source={event.source} />
      <Facts
        facts={{
          '95% interval': event.ms && formatInterval(event.ms),
          'Share of time': formatShare(shareOfFrame(model, node)),
          'Starts at': event.startMs === undefined ? undefined : formatMs(event.startMs),
          Repeated: event.repeated ? `${event.repeated} times a sample, as once is too short for the clock` : undefined,
          Object: event.object,
          Material: event.material,
          Role: event.role,
          Call: event.call,
          Work: event.detail,
          Pipeline: event.pipeline,
          ...analysisFacts(model, event.id),
          Frame: String(model.report.info.firstFrame + event.frame),
        }}
      />
      <nav class="choice" aria-label="Look at the event">
        {['Pipeline', ...(source.live ? ['Textures', 'Buffers'] : []), ...(isWork(node) ? ['Shaders'] : [])].map(
          (title) => (
            <button key={title} onClick={() => navigate({ panel: title.toLowerCase() })}>
              {title}
            </button>
          ),
        )}
      </nav>
      {stack && (
        <>
          <h3>JavaScript</h3>
          <Stack stack={stack} />
        </>
      )}
      {inside.length > 0 && (
        <>
          <h3>Costliest inside</h3>
          <EventBars {...props} nodes={inside} />
        </>
      )}
    </>
  );
}

function CaptureDetails({ model }: PanelProps): JSX.Element {
  const { info, version } = model.report;
  const { counts } = info;
  return (
    <>
      <h2>This capture</h2>
      <p class="muted">Select a pass or a draw to see its details here.</p>
      <Facts
        facts={{
          Passes: formatCount(counts.passes),
          Draws: formatCount(counts.draws),
          Dispatches: formatCount(counts.dispatches),
          Copies: formatCount(counts.copies),
          Submits: formatCount(counts.submits),
          Uploads: `${formatCount(counts.uploads)} (${formatBytes(counts.uploadBytes)})`,
          'API calls': formatCount(counts.calls),
          Memory: formatBytes(info.memory.totalBytes),
          'Captured on': formatAdapter(info.adapter),
          Browser: info.browser,
          Engine: info.engine,
          Viewport: `${info.conditions.width}×${info.conditions.height} at ${info.conditions.scale}×`,
          framescope: version,
        }}
      />
      <h3>Keys</h3>
      <Facts
        facts={{
          '1, 2, 3…': 'Open a panel',
          '/': 'Search',
          Arrows: 'Walk the event tree',
          'W S A D': 'Zoom and pan the timeline',
          Esc: 'Clear the selection',
        }}
      />
    </>
  );
}

export function Details(props: PanelProps): JSX.Element {
  const resource = props.route.panel === 'memory' ? props.route.resource : undefined;
  return (
    <aside aria-label="Details">
      {resource !== undefined ? (
        <ResourceDetails {...props} resource={resource} />
      ) : props.selected ? (
        <EventDetails {...props} node={props.selected} />
      ) : (
        <CaptureDetails {...props} />
      )}
    </aside>
  );
}
