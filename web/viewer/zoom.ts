// The part of a timeline that is in view, and the gestures that move it.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

export const shortestRangeMs = 1e-4;

export interface Range {
  startMs: number;
  lengthMs: number;
}

export interface Stretch {
  startMs: number;
  endMs: number;
}

export interface Zoom {
  range: Range;
  showsAll: boolean;
  /** `at` is the place that stays still, from 0 at the left to 1 at the right. */
  scale: (factor: number, at?: number) => void;
  /** By a share of the width. */
  pan: (share: number) => void;
  /** With nothing given, shows everything. */
  fit: (stretch?: Stretch) => void;
}

export function useZoom(totalMs: number, first?: Stretch): Zoom {
  const limit = (lengthMs: number): number => Math.min(Math.max(lengthMs, shortestRangeMs), totalMs);
  const around = (ms: number, at: number, lengthMs: number): Range => ({
    startMs: Math.min(Math.max(ms - at * limit(lengthMs), 0), totalMs - limit(lengthMs)),
    lengthMs: limit(lengthMs),
  });
  const fitting = (stretch?: Stretch): Range =>
    stretch
      ? around((stretch.startMs + stretch.endMs) / 2, 0.5, (stretch.endMs - stretch.startMs) * 1.2)
      : around(0, 0, totalMs);
  const [range, setRange] = useState(fitting(first));
  return {
    range,
    showsAll: range.lengthMs === totalMs,
    scale: (factor, at = 0.5) => setRange((old) => around(old.startMs + at * old.lengthMs, at, old.lengthMs * factor)),
    pan: (share) => setRange((old) => around(old.startMs + share * old.lengthMs, 0, old.lengthMs)),
    fit: (stretch) => setRange(fitting(stretch)),
  };
}

/** A canvas's handlers: drag to pan, and turn the wheel to zoom. */
export function useGestures(
  zoom: Zoom,
  width: number,
  on: Record<'hover' | 'click', (mouse: MouseEvent) => void>,
): JSX.DOMAttributes<HTMLCanvasElement> {
  const drag = useRef({ lastX: 0, distance: 0 });
  return {
    onPointerDown(pointer) {
      pointer.currentTarget.setPointerCapture(pointer.pointerId);
      drag.current = { lastX: pointer.clientX, distance: 0 };
    },
    onPointerMove(pointer) {
      if (!pointer.currentTarget.hasPointerCapture(pointer.pointerId)) return on.hover(pointer);
      const moved = pointer.clientX - drag.current.lastX;
      drag.current = { lastX: pointer.clientX, distance: drag.current.distance + Math.abs(moved) };
      zoom.pan(-moved / width);
    },
    onWheel(wheel) {
      // With nothing left to zoom out to, the wheel scrolls the page.
      if (zoom.showsAll && wheel.deltaY > 0 && !wheel.ctrlKey) return;
      wheel.preventDefault();
      if (Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) zoom.pan(wheel.deltaX / width);
      else zoom.scale(Math.exp(wheel.deltaY / 400), wheel.offsetX / width);
    },
    onClick: (mouse) => drag.current.distance < 4 && on.click(mouse),
  };
}
