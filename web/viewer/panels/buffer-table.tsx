// A table of up to a billion rows, of which only those near the ones in view are asked for.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BufferHead, BufferRow, Numbers } from '../../../api/results';
import { Refused, useAnswer } from '../asking';
import { formatCount, formatNumbers } from '../format';
import { useSize } from '../parts';
import type { DataSource, Params } from '../sources';

/** As in buffers.css. */
const rowHeight = 24;
/** Browsers cap an element's height. Beyond this, a pixel of scrolling stands for more than a pixel of rows. */
const mostHeight = 4_000_000;
const pageRows = 64;

function Values({ values, other }: { values: Numbers; other: Numbers | undefined }): JSX.Element {
  return (
    <>
      {values.map((value, index) => (
        <span key={index} class={other && other[index] !== value ? 'differs' : ''}>
          {`${formatNumbers([value])} `}
        </span>
      ))}
    </>
  );
}

function Row({ row, marked }: { row: BufferRow | undefined; marked: boolean }): JSX.Element {
  return (
    <tr aria-current={marked}>
      <td class="muted">{row && formatCount(row.offset)}</td>
      <th>{row?.name}</th>
      {row?.cells.map(({ values, before }, index) => (
        <td key={index} class={before && 'changed'}>
          <Values values={values} other={before} />
          {before && (
            <del>
              <Values values={before} other={values} />
            </del>
          )}
        </td>
      ))}
    </tr>
  );
}

export function BufferTable(props: {
  source: DataSource;
  head: BufferHead;
  /** Absent while `head` is that of an earlier question. */
  params: Params | undefined;
  marked: { row: number } | undefined;
}): JSX.Element {
  const { head, params, marked } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const inView = Math.max(1, Math.floor(height / rowHeight) - 1);
  const lastFirst = Math.max(0, head.rows - inView);
  const travel = Math.min(lastFirst * rowHeight, mostHeight);
  const [position, setPosition] = useState(0);
  const first = Math.min(Math.round(position), lastFirst);

  const placedAt = useRef(0);
  const moveTo = (row: number): void => {
    const wanted = Math.min(Math.max(row, 0), lastFirst);
    setPosition(wanted);
    scroller.current!.scrollTop = (wanted / (lastFirst || 1)) * travel;
    placedAt.current = scroller.current!.scrollTop;
  };
  const onScroll = (): void => {
    const { scrollTop } = scroller.current!;
    if (scrollTop !== placedAt.current) setPosition((scrollTop / (travel || 1)) * lastFirst);
    placedAt.current = scrollTop;
  };
  const onWheel = (wheel: WheelEvent): void => {
    if (travel < mostHeight || Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) return;
    wheel.preventDefault();
    moveTo(position + wheel.deltaY / rowHeight);
  };
  const onKeyDown = (key: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: inView, PageUp: -inView, End: Infinity, Home: -Infinity }[
      key.key
    ];
    if (key.key.startsWith('Arrow') || step) key.stopPropagation();
    if (!step) return;
    key.preventDefault();
    moveTo(first + step);
  };
  useLayoutEffect(() => marked && moveTo(marked.row - 3), [marked]);

  const start = Math.max(0, Math.floor(first / pageRows) - 1) * pageRows;
  const page = useAnswer(
    props.source,
    'buffer-rows',
    params && { ...params, first: start, count: inView + 3 * pageRows },
  );
  const lastPage = useRef(page.latest);
  lastPage.current = page.latest ?? lastPage.current;
  const rows = Array.from({ length: Math.min(inView + 1, head.rows - first) }, (_, index) => ({
    number: first + index,
    row: lastPage.current?.rows[first + index - lastPage.current.first],
  }));
  return (
    <>
      <Refused asked={page} />
      <div class="buffer-table" ref={scroller} tabIndex={0} onScroll={onScroll} onWheel={onWheel} onKeyDown={onKeyDown}>
        <div style={{ height: height + travel }}>
          <div class="in-view" style={{ height }}>
            <table aria-label="Contents" aria-busy={!page.value}>
              <thead>
                <tr>
                  <th>Byte</th>
                  <th>{head.columns.length > 0 ? 'Element' : 'Field'}</th>
                  {(head.columns.length > 0 ? head.columns : ['']).map((name, index) => (
                    <th key={index}>{name.replace(/^\./, '') || 'Value'}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map(({ number, row }, index) => (
                  <Row key={index} row={row} marked={number === marked?.row} />
                ))}
              </tbody>
            </table>
          </div>
        </div>
      </div>
    </>
  );
}
