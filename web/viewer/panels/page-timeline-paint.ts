// Draws the lanes of the running page on a canvas.
import type { PageTimeline, TimelineName, TimelineSlice } from '../../../api/results';
import { formatMs } from '../format';
import { beginPainting, type Frame, paintLabel, rulerHeight } from '../timeline-paint';

const titleHeight = 18;
const rowHeight = 17;

const colours: Record<TimelineName['kind'], string> = {
  frame: 'idle',
  hitch: 'copy',
  user: 'dispatch',
  library: 'pass',
  browser: 'idle',
  blocked: 'copy',
  garbage: 'group',
  gpu: 'draw',
  compile: 'group',
};

/** Where each lane's title starts, and then where the last lane ends. */
function topsOf({ lanes }: PageTimeline): number[] {
  const tops = [rulerHeight];
  for (const { slices } of lanes)
    tops.push(
      tops.at(-1)! + titleHeight + rowHeight * slices.reduce((rows, slice) => Math.max(rows, slice.depth + 1), 1),
    );
  return tops;
}

export const heightOf = (timeline: PageTimeline): number => topsOf(timeline).at(-1)! + 4;

export function paintLanes(canvas: HTMLCanvasElement, timeline: PageTimeline, frame: Frame): void {
  const { context, color } = beginPainting(canvas, frame);
  const { range, width } = frame;
  const xOf = (ms: number): number =>
    Math.round(Math.min(width, Math.max(0, ((ms - range.startMs) / range.lengthMs) * width)));
  const tops = topsOf(timeline);
  timeline.lanes.forEach(({ name, slices }, lane) => {
    context.fillStyle = color('muted');
    context.fillText(name, 4, tops[lane]! + titleHeight / 2 + 1);
    for (const { startMs, ms, depth, name: index } of slices) {
      if (startMs + ms < range.startMs || startMs > range.startMs + range.lengthMs) continue;
      const [x, y] = [xOf(startMs), tops[lane]! + titleHeight + depth * rowHeight];
      const { name: text, kind } = timeline.names[index]!;
      context.fillStyle = color(colours[kind]);
      paintLabel(context, [x, y, Math.max(1, xOf(startMs + ms) - x - 1), rowHeight - 1], text, formatMs(ms), color);
    }
  });
}

export function sliceAt(timeline: PageTimeline, ms: number, y: number): TimelineSlice | undefined {
  const tops = topsOf(timeline);
  const lane = tops.findLastIndex((top) => top <= y);
  const row = Math.floor((y - (tops[lane] ?? 0) - titleHeight) / rowHeight);
  return timeline.lanes[lane]?.slices.find(
    ({ startMs, ms: length, depth }) => depth === row && startMs <= ms && ms < startMs + length,
  );
}
