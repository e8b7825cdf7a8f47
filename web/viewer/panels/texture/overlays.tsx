// Colours for the fragments that the server counted.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatCount } from '../../format';

const titles = { draw: 'Draw', overdraw: 'Overdraw', nan: 'NaN/∞' } as const;
export type OverlayKind = keyof typeof titles;

type Colour = [red: number, green: number, blue: number, alpha: number];

const untested = 0xffff;
const drawn: Colour = [40, 230, 140, 150];
const hidden: Colour = [255, 60, 70, 150];
const elsewhere: Colour = [0, 0, 0, 120];
/** Each colour stands for this many fragments, or more. */
const heat: [least: number, colour: Colour][] = [
  [0, [0, 0, 0, 225]],
  [1, [48, 62, 150, 225]],
  [2, [35, 135, 165, 225]],
  [3, [60, 185, 120, 225]],
  [4, [200, 215, 60, 225]],
  [6, [250, 160, 45, 225]],
  [10, [235, 65, 55, 225]],
  [20, [255, 235, 245, 225]],
];

export function overlayPixels(kind: OverlayKind | undefined, counts: Uint16Array, width: number): ImageData {
  const rgba = new Uint8ClampedArray(counts.length * 2);
  for (let index = 0; index < counts.length; index += 2) {
    const fragments = counts[index]!;
    const ofDraw = fragments === 0 ? elsewhere : counts[index + 1] === 0 ? hidden : drawn;
    rgba.set(kind === 'draw' ? ofDraw : heat.findLast(([least]) => fragments >= least)![1], index * 2);
  }
  return new ImageData(rgba, width);
}

function Key({ colour, children }: { colour: Colour; children: string }): JSX.Element {
  return (
    <span class="legend">
      <i style={{ background: `rgb(${colour.slice(0, 3).join()})` }} /> {children}
    </span>
  );
}

function tally(counts: Uint16Array): Record<'pixels' | 'passing' | 'fragments' | 'most', number> {
  const sums = { pixels: 0, passing: 0, fragments: 0, most: 0 };
  for (let index = 0; index < counts.length; index += 2) {
    const fragments = counts[index]!;
    if (fragments === 0) continue;
    sums.pixels++;
    sums.passing += Number(counts[index + 1]! > 0);
    sums.fragments += fragments;
    sums.most = Math.max(sums.most, fragments);
  }
  return sums;
}

export function Legend(props: {
  kind: OverlayKind | undefined;
  counts: Uint16Array | undefined;
  notFinite: number;
}): JSX.Element | null {
  const { kind, counts } = props;
  const sums = useMemo(() => counts && tally(counts), [counts]);
  const keys = (): JSX.Element | undefined => {
    if (kind === 'nan')
      return <Key colour={[255, 0, 255, 255]}>{`${formatCount(props.notFinite)} texels are NaN or infinite`}</Key>;
    if (!sums) return undefined;
    const { pixels, passing, most } = sums;
    if (kind === 'overdraw') {
      return (
        <>
          {heat.slice(1).map(([least, colour]) => (
            <Key key={least} colour={colour}>{`${least}${least < 4 ? '' : '+'}`}</Key>
          ))}
          fragments so far, before tests; at most {most < 2048 ? most : '2048 or more'}
        </>
      );
    }
    if (counts?.[1] === untested) return <Key colour={drawn}>{`${formatCount(pixels)} pixels covered`}</Key>;
    return (
      <>
        <Key colour={drawn}>{`${formatCount(passing)} pixels pass depth and stencil`}</Key>
        <Key colour={hidden}>{`${formatCount(pixels - passing)} are hidden`}</Key>
      </>
    );
  };
  const shown = keys();
  return shown ? <p aria-label="Legend">{shown}</p> : null;
}

export function OverlayChoice(props: {
  value: OverlayKind | undefined;
  offers: Record<OverlayKind, boolean>;
  choose: (kind: OverlayKind | undefined) => void;
}): JSX.Element {
  return (
    <span class="choice" role="group" aria-label="Overlay">
      {(Object.keys(titles) as OverlayKind[]).map((kind) => (
        <button
          key={kind}
          aria-pressed={kind === props.value}
          disabled={!props.offers[kind]}
          title={props.offers[kind] ? undefined : 'Select a draw that has this texture as a target'}
          onClick={() => props.choose(kind === props.value ? undefined : kind)}
        >
          {titles[kind]}
        </button>
      ))}
    </span>
  );
}
