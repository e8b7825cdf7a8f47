// Draws the timeline on a canvas, which stays quick with tens of thousands of spans.
import { formatMs } from './format';
import type { EventNode, Span } from './model';
import type { Range } from './zoom';

export const rulerHeight = 22;
export const laneRowHeight = 24;

export interface Frame {
  range: Range;
  width: number;
  height: number;
}

export interface Picture extends Frame {
  spans: Span[];
  selected: EventNode | undefined;
}

type Box = [x: number, y: number, width: number, height: number];
type Context = CanvasRenderingContext2D;
type Palette = (name: string) => string;

function paintRuler(context: Context, { range, width, height }: Frame, color: Palette): void {
  const leastStep = (range.lengthMs * 80) / width;
  const decade = 10 ** Math.floor(Math.log10(leastStep));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= leastStep) ?? 10);
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  for (let tick = Math.ceil(range.startMs / step); tick * step < range.startMs + range.lengthMs; tick++) {
    const x = Math.round(((tick * step - range.startMs) / range.lengthMs) * width);
    context.fillStyle = color('line');
    context.fillRect(x, 4, 1, height);
    context.fillStyle = color('muted');
    const label = tick === 0 ? '0' : `${(tick * step).toFixed(decimals)} ms`;
    if (x + 4 + context.measureText(label).width <= width) context.fillText(label, x + 4, rulerHeight / 2);
  }
}

function boxOf(span: Span, { range, width }: Picture): Box | undefined {
  const left = ((span.startMs - range.startMs) / range.lengthMs) * width;
  const right = ((span.endMs - range.startMs) / range.lengthMs) * width;
  if (right < 0 || left > width) return undefined;
  const x = Math.round(Math.max(left, 0));
  return [
    x,
    rulerHeight + span.row * laneRowHeight,
    Math.max(Math.round(Math.min(right, width)) - x - 1, 1),
    laneRowHeight - 2,
  ];
}

function paintSpans(context: Context, picture: Picture, color: Palette): void {
  const paintedTo: number[] = [];
  for (const span of picture.spans) {
    const box = boxOf(span, picture);
    if (!box) continue;
    const [x, , width] = box;
    // Many spans can share a pixel; one is enough.
    if (x + width <= (paintedTo[span.row] ?? 0)) continue;
    paintedTo[span.row] = x + width;
    const { kind, name, ms } = span.node.event;
    context.fillStyle = color(kind);
    paintLabel(context, box, name, formatMs(ms!.median), color);
  }
}

/** Fills the box in the colour that is set, and writes in it what fits. */
export function paintLabel(context: Context, box: Box, name: string, time: string, color: Palette): void {
  const [x, y, width, height] = box;
  context.fillRect(...box);
  if (width < 30) return;
  context.save();
  context.beginPath();
  context.rect(x, y, width - 4, height);
  context.clip();
  context.fillStyle = color('on-kind');
  const timed = `${name}  ${time}`;
  // A number cut short would be a wrong number.
  context.fillText(context.measureText(timed).width < width - 10 ? timed : name, x + 5, y + height / 2 + 1);
  context.restore();
}

/** Clears the canvas, and draws the ruler. */
export function beginPainting(canvas: HTMLCanvasElement, picture: Frame): { context: Context; color: Palette } {
  const style = getComputedStyle(canvas);
  const colors = new Map<string, string>();
  const color: Palette = (name) => {
    if (!colors.has(name)) colors.set(name, style.getPropertyValue(`--${name}`));
    return colors.get(name)!;
  };
  canvas.width = picture.width * devicePixelRatio;
  canvas.height = picture.height * devicePixelRatio;
  const context = canvas.getContext('2d')!;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `11.5px ${style.fontFamily}`;
  context.textBaseline = 'middle';
  paintRuler(context, picture, color);
  return { context, color };
}

export function paintTimeline(canvas: HTMLCanvasElement, picture: Picture): void {
  const { context, color } = beginPainting(canvas, picture);
  paintSpans(context, picture, color);

  const selected = picture.spans.find(({ node }) => node === picture.selected);
  const box = selected && boxOf(selected, picture);
  context.strokeStyle = color('text');
  context.lineWidth = 2;
  if (box) context.strokeRect(...box);
}

/** The span under a point, or else the nearest within a few pixels, so that thin ones can be picked. */
export function spanAt({ spans, range, width }: Picture, x: number, y: number): Span | undefined {
  const row = Math.floor((y - rulerHeight) / laneRowHeight);
  const ms = range.startMs + (x / width) * range.lengthMs;
  let nearest: Span | undefined;
  let least = (3 / width) * range.lengthMs;
  for (const span of spans) {
    const distance = Math.max(span.startMs - ms, ms - span.endMs);
    if (span.row === row && distance < least) [nearest, least] = [span, distance];
  }
  return nearest;
}
