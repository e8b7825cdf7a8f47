// The running page over time: a bar for each frame's length, and under it script and GPU work as a flame chart.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Hitch, Page, PageTimeline, TimelineSlice } from '../../../api/results';
import { formatMs, formatSource } from '../format';
import { Card, useSize } from '../parts';
import { useDarkTheme } from '../theme';
import { shortestRangeMs, useGestures, useZoom, type Zoom } from '../zoom';
import { heightOf, paintLanes, sliceAt } from './page-timeline-paint';

const framesAtFirst = 6;
const hitchesListed = 12;

type Frame = PageTimeline['frames'][number];

const around = ({ startMs, ms }: Frame, frames = 1): [number, number] => [startMs, startMs + frames * ms];

function Intervals(props: {
  frames: Frame[];
  hitches: Hitch[];
  totalMs: number;
  zoom: Zoom;
  choose: (frame: Frame) => void;
}): JSX.Element {
  const { frames, hitches, totalMs, zoom, choose } = props;
  const topMs = frames.reduce((most, { ms }) => Math.max(most, ms), 0);
  const slow = new Set(hitches.map(({ frame }) => frame));
  return (
    <div class="intervals">
      <span class="muted">{formatMs(topMs)}</span>
      <svg viewBox={`0 0 ${totalMs} 100`} preserveAspectRatio="none" role="img" aria-label="Frame intervals">
        <rect class="view" x={zoom.range.startMs} width={zoom.range.lengthMs} height={100} />
        {frames.map((frame) => {
          const height = Math.max(4, (100 * frame.ms) / topMs);
          return (
            <rect
              key={frame.frame}
              class={slow.has(frame.frame) ? 'hitch' : 'frame'}
              x={frame.startMs}
              y={100 - height}
              width={frame.ms * 0.9}
              height={height}
              onClick={() => choose(frame)}
            >
              <title>{`${frame.frame}: ${formatMs(frame.ms)}`}</title>
            </rect>
          );
        })}
      </svg>
    </div>
  );
}

function Lanes({
  timeline,
  zoom,
  choose,
}: {
  timeline: PageTimeline;
  zoom: Zoom;
  choose: (slice?: TimelineSlice) => void;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width } = useSize(canvas);
  const dark = useDarkTheme();
  const height = useMemo(() => heightOf(timeline), [timeline]);
  useLayoutEffect(() => {
    if (width > 0) paintLanes(canvas.current!, timeline, { range: zoom.range, width, height });
  }, [timeline, zoom.range, width, dark]);
  const under = (mouse: MouseEvent): TimelineSlice | undefined =>
    sliceAt(timeline, zoom.range.startMs + (mouse.offsetX / width) * zoom.range.lengthMs, mouse.offsetY);
  const gestures = useGestures(zoom, width, {
    hover(mouse) {
      const slice = under(mouse);
      canvas.current!.title = slice ? `${timeline.names[slice.name]!.name}\n${formatMs(slice.ms)}` : '';
    },
    click: (mouse) => choose(under(mouse)),
  });
  return (
    <div class="plot lanes">
      <canvas
        ref={canvas}
        role="img"
        aria-label="Flame chart of script beside GPU work"
        style={{ height }}
        {...gestures}
      />
    </div>
  );
}

export function PageTimelineCard({ page, timeline }: { page: Page; timeline: PageTimeline }): JSX.Element {
  const { frames, names } = timeline;
  const last = frames.at(-1)!;
  const totalMs = Math.max(shortestRangeMs, last.startMs + last.ms);
  const longest = page.hitches.reduce<Hitch | undefined>(
    (most, hitch) => (most && most.ms > hitch.ms ? most : hitch),
    undefined,
  );
  const frameOf = (hitch?: Hitch): Frame | undefined => frames.find(({ frame }) => frame === hitch?.frame);
  const [startMs, endMs] = longest ? around(frameOf(longest)!) : around(frames[frames.length >> 1]!, framesAtFirst);
  const zoom = useZoom(totalMs, { startMs, endMs });
  const [chosen, setChosen] = useState<Pick<Hitch, 'text' | 'source'>>();
  const chooseFrame = (frame: Frame): void => {
    const hitch = page.hitches.find((each) => each.frame === frame.frame);
    zoom.fit({ startMs: frame.startMs, endMs: frame.startMs + frame.ms });
    const title = `${page.unit === 'frame' ? 'Frame' : 'Unit'} ${frame.frame} took ${formatMs(frame.ms)}`;
    setChosen({ text: hitch ? `${title}: ${hitch.text}.` : `${title}.`, source: hitch?.source });
  };
  const chooseSlice = (slice?: TimelineSlice): void => {
    const name = slice && names[slice.name]!;
    setChosen(name && { text: `${name.name} took ${formatMs(slice.ms)}.`, source: name.source });
  };
  const tools = (
    <>
      <span class="muted clip">
        Scroll to zoom, drag to pan · <output>{formatMs(zoom.range.lengthMs)}</output> in view
      </span>
      <button class="tool" onClick={() => zoom.fit()}>
        Whole watch
      </button>
    </>
  );
  return (
    <Card title="The running page" class="page-timeline" tools={tools}>
      <Intervals frames={frames} hitches={page.hitches} totalMs={totalMs} zoom={zoom} choose={chooseFrame} />
      {page.hitches.length > 0 && (
        <nav aria-label="Hitches">
          {page.hitches.slice(0, hitchesListed).map((hitch) => (
            <button key={hitch.frame} class="tool" onClick={() => chooseFrame(frameOf(hitch)!)}>
              {formatMs(hitch.ms)}, {hitch.cause}
            </button>
          ))}
        </nav>
      )}
      <p role="status">
        {chosen?.text ?? <span class="muted">Click a frame, a hitch or a function.</span>}{' '}
        {chosen?.source && <code>{formatSource(chosen.source)}</code>}
      </p>
      <Lanes timeline={timeline} zoom={zoom} choose={chooseSlice} />
    </Card>
  );
}
