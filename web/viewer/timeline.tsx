import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatInterval, formatMs } from './format';
import { usePageKeys } from './keys';
import type { Span } from './model';
import type { PanelProps } from './panel';
import { Card, Empty, useSize } from './parts';
import { useDarkTheme } from './theme';
import { laneRowHeight, paintTimeline, type Picture, type Range, rulerHeight, spanAt } from './timeline-paint';

const shortestRangeMs = 1e-4;

interface Zoom {
  range: Range;
  showsAll: boolean;
  /** `at` is the place that stays still, from 0 at the left to 1 at the right. */
  scale: (factor: number, at?: number) => void;
  /** By a share of the width. */
  pan: (share: number) => void;
  /** With no span, shows everything. */
  fit: (span?: Span) => void;
}

function useZoom(totalMs: number): Zoom {
  const [range, setRange] = useState<Range>({ startMs: 0, lengthMs: totalMs });
  const limit = (lengthMs: number): number => Math.min(Math.max(lengthMs, shortestRangeMs), totalMs);
  const around = (ms: number, at: number, lengthMs: number): Range => ({
    startMs: Math.min(Math.max(ms - at * limit(lengthMs), 0), totalMs - limit(lengthMs)),
    lengthMs: limit(lengthMs),
  });
  return {
    range,
    showsAll: range.lengthMs === totalMs,
    scale: (factor, at = 0.5) => setRange((old) => around(old.startMs + at * old.lengthMs, at, old.lengthMs * factor)),
    pan: (share) => setRange((old) => around(old.startMs + share * old.lengthMs, 0, old.lengthMs)),
    fit: (span) =>
      setRange(
        span ? around((span.startMs + span.endMs) / 2, 0.5, (span.endMs - span.startMs) * 1.2) : around(0, 0, totalMs),
      ),
  };
}

function Plot({ model: { spans }, selected, select, zoom }: PanelProps & { zoom: Zoom }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drag = useRef({ lastX: 0, distance: 0 });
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
  const onPointerDown = (pointer: PointerEvent): void => {
    canvas.current!.setPointerCapture(pointer.pointerId);
    drag.current = { lastX: pointer.clientX, distance: 0 };
  };
  const onPointerMove = (pointer: PointerEvent): void => {
    if (canvas.current!.hasPointerCapture(pointer.pointerId)) {
      const moved = pointer.clientX - drag.current.lastX;
      drag.current = { lastX: pointer.clientX, distance: drag.current.distance + Math.abs(moved) };
      return zoom.pan(-moved / width);
    }
    const event = under(pointer)?.node.event;
    canvas.current!.title = event?.ms
      ? `${event.name}\n${formatMs(event.ms.median)} (${formatInterval(event.ms)})`
      : '';
  };
  const onWheel = (wheel: WheelEvent): void => {
    // With nothing left to zoom out to, the wheel scrolls the page.
    if (zoom.showsAll && wheel.deltaY > 0 && !wheel.ctrlKey) return;
    wheel.preventDefault();
    if (Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) zoom.pan(wheel.deltaX / width);
    else zoom.scale(Math.exp(wheel.deltaY / 400), wheel.offsetX / width);
  };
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
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onWheel={onWheel}
        onClick={(mouse) => drag.current.distance < 4 && select(under(mouse)?.node)}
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
