import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { formatInterval, formatMs } from './format';
import { usePageKeys } from './keys';
import type { Span } from './model';
import type { PanelProps } from './panel';
import { Card, Empty, useSize } from './parts';
import { useDarkTheme } from './theme';
import { laneRowHeight, paintTimeline, type Picture, rulerHeight, spanAt } from './timeline-paint';
import { shortestRangeMs, useGestures, useZoom, type Zoom } from './zoom';

function Plot({ model: { spans }, selected, select, zoom }: PanelProps & { zoom: Zoom }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(canvas);
  const dark = useDarkTheme();
  const rows = useMemo(() => spans.reduce((most, { row }) => Math.max(most, row + 1), 0), [spans]);
  const picture: Picture = {
    spans,
    range: zoom.range,
    selected,
    width,
    height: rulerHeight + rows * laneRowHeight + 4,
  };
  useLayoutEffect(() => {
    if (width > 0) paintTimeline(canvas.current!, picture);
  }, [spans, zoom.range, selected, width, dark]);

  const under = (mouse: MouseEvent): Span | undefined => spanAt(picture, mouse.offsetX, mouse.offsetY);
  const gestures = useGestures(zoom, width, {
    hover(mouse) {
      const event = under(mouse)?.node.event;
      canvas.current!.title = event?.ms
        ? `${event.name}\n${formatMs(event.ms.median)} (${formatInterval(event.ms)})`
        : '';
    },
    click: (mouse) => select(under(mouse)?.node),
  });
  const keys: Record<string, () => void> = {
    KeyW: () => zoom.scale(1 / 1.5),
    KeyS: () => zoom.scale(1.5),
    KeyA: () => zoom.pan(-0.15),
    KeyD: () => zoom.pan(0.15),
  };
  usePageKeys((key) => keys[key.code]?.());
  return (
    <div class="plot">
      <canvas
        ref={canvas}
        role="img"
        aria-label="Timeline of GPU events"
        style={{ height: picture.height }}
        {...gestures}
        onDblClick={(mouse) => zoom.fit(under(mouse))}
      />
    </div>
  );
}

function ZoomedTimeline(props: PanelProps): JSX.Element {
  const {
    model: { spans },
    selected,
  } = props;
  const zoom = useZoom(useMemo(() => spans.reduce((end, span) => Math.max(end, span.endMs), shortestRangeMs), [spans]));
  const { startMs, lengthMs } = zoom.range;
  const span = useMemo(() => spans.find(({ node }) => node === selected), [spans, selected]);
  useLayoutEffect(() => {
    if (span && (span.endMs < startMs || span.startMs > startMs + lengthMs))
      zoom.pan((span.startMs - startMs) / lengthMs - 0.1);
  }, [span]);

  if (spans.length === 0)
    return (
      <Card title="Timeline">
        <Empty title="No timeline">
          {props.measuring.timing.busy ? 'The frame is being timed.' : 'No event has a GPU time.'}
        </Empty>
      </Card>
    );
  const tools = (
    <>
      <span class="muted clip">
        Scroll to zoom, drag to pan · <output>{formatMs(lengthMs)}</output> in view
      </span>
      <button class="tool" aria-label="Zoom out" onClick={() => zoom.scale(2)}>
        −
      </button>
      <button class="tool" aria-label="Zoom in" onClick={() => zoom.scale(0.5)}>
        +
      </button>
      <button class="tool" disabled={!span} onClick={() => zoom.fit(span)}>
        Fit selection
      </button>
      <button class="tool" onClick={() => zoom.fit()}>
        Fit all
      </button>
    </>
  );
  return (
    <Card title="Timeline" tools={tools}>
      <Plot {...props} zoom={zoom} />
    </Card>
  );
}

/** The zoom starts afresh when the times arrive. */
export const Timeline = (props: PanelProps): JSX.Element => (
  <ZoomedTimeline key={props.model.spans.length} {...props} />
);
