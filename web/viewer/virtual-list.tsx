import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useSize } from './parts';

/** The height of `.row` in parts.css. */
const rowHeight = 26;
const spareRows = 10;

interface Props<Row> {
  rows: Row[];
  renderRow: (row: Row, index: number) => JSX.Element;
  /** The index of a row to keep in view, or -1. */
  reveal?: number;
  attributes: JSX.HTMLAttributes<HTMLDivElement>;
}

/** A scrolling list that makes elements only for the rows in view. */
export function VirtualList<Row>({ rows, renderRow, reveal = -1, attributes }: Props<Row>): JSX.Element {
  const viewport = useRef<HTMLDivElement>(null);
  const { height } = useSize(viewport);
  const [scrollTop, setScrollTop] = useState(0);

  useLayoutEffect(() => {
    if (reveal < 0 || height === 0) return;
    const element = viewport.current!;
    const top = reveal * rowHeight;
    const isFar = top < element.scrollTop - rowHeight || top > element.scrollTop + height;
    element.scrollTop = isFar ? top - height / 2 : Math.min(top, Math.max(element.scrollTop, top + rowHeight - height));
    setScrollTop(element.scrollTop);
  }, [reveal, height]);

  const count = Math.ceil(height / rowHeight) + 2 * spareRows;
  const first = Math.max(0, Math.min(Math.floor(scrollTop / rowHeight) - spareRows, rows.length - count));
  return (
    <div
      {...attributes}
      class="virtual"
      tabIndex={0}
      ref={viewport}
      onScroll={(scroll) => setScrollTop(scroll.currentTarget.scrollTop)}
    >
      <div role="presentation" style={{ height: rows.length * rowHeight, paddingTop: first * rowHeight }}>
        {rows.slice(first, first + count).map((row, index) => renderRow(row, first + index))}
      </div>
    </div>
  );
}
