// Which part of a texture is shown, and how.
import type { JSX } from 'preact';
import type { Place, TextureResource, TextureSummary } from '../../../../api/results';
import { formatNumbers } from '../../format';
import { routeToTexture } from '../../links';
import type { PanelProps } from '../../panel';
import { NumberField, Toggle } from '../../parts';

/** What the user chose. The rest follows from the texture. */
export interface Look {
  channels?: string;
  range?: [black: number, white: number];
  gamma?: boolean;
  flipped?: boolean;
  stencil?: boolean;
}

interface LookProps {
  texture: TextureResource;
  look: Look;
  setLook: (look: Look) => void;
}

const cubeFaces = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];

function fittedRange({ min, max, channels: all, black, white }: TextureSummary, channels: string): [number, number] {
  const finite = [...channels].flatMap((letter) => [min, max].map((each) => each[all.indexOf(letter)]));
  const values = finite.filter((value) => typeof value === 'number');
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return low < high ? [low, high] : [black, white];
}

export function resolveLook(
  look: Look,
  summary: TextureSummary,
  texture: TextureResource,
): { channels: string; black: number; white: number; gamma?: boolean } {
  // Alpha often holds something other than opacity, so it is shown only when asked for.
  const channels = look.channels ?? summary.shown.slice(0, 3);
  // Depth crowds near one end.
  const natural = texture.depth && !look.stencil ? fittedRange(summary, channels) : [summary.black, summary.white];
  const [black = 0, white = 1] = look.range ?? natural;
  return { channels, black, white, gamma: look.gamma };
}

export function PartControls({
  texture,
  place,
  navigate,
  look,
  setLook,
}: PanelProps & LookProps & { place: Place }): JSX.Element {
  const { mip = 0, layer = 0 } = place;
  const layersAt = (level: number): number => (texture.volume ? Math.max(1, texture.layers >> level) : texture.layers);
  const show = (level: number, wanted: number): void =>
    navigate(routeToTexture({ ...place, mip: level, layer: Math.min(wanted, layersAt(level) - 1) }));
  const choice = (label: string, count: number, value: number, choose: (value: number) => void): JSX.Element | false =>
    count > 1 && (
      <select aria-label={label} value={value} onChange={(change) => choose(Number(change.currentTarget.value))}>
        {Array.from({ length: count }, (_, index) => (
          <option key={index} value={index}>
            {label} {index} {label === 'Layer' && texture.mayBeCube ? `(${cubeFaces[index % 6]})` : ''}
          </option>
        ))}
      </select>
    );
  return (
    <>
      {choice('Mip', texture.mips, mip, (level) => show(level, layer))}
      {choice(texture.volume ? 'Slice' : 'Layer', layersAt(mip), layer, (wanted) => show(mip, wanted))}
      {texture.depth && texture.stencil && (
        <Toggle label="Stencil" on={look.stencil} set={(stencil) => setLook({ stencil, flipped: look.flipped })} />
      )}
    </>
  );
}

export function LookControls({
  summary,
  texture,
  look,
  setLook,
}: LookProps & { summary: TextureSummary }): JSX.Element {
  const { channels, black, white } = resolveLook(look, summary, texture);
  const toggle = (letter: string): void => {
    const next = [...summary.channels].filter((each) => channels.includes(each) !== (each === letter)).join('');
    setLook({ ...look, channels: next || letter });
  };
  const setRange = (...range: [number, number]): void => void (range[0] !== range[1] && setLook({ ...look, range }));
  return (
    <>
      {summary.channels.length > 1 && (
        <span class="choice" role="group" aria-label="Channels">
          {[...summary.channels].map((letter) => (
            <button key={letter} aria-pressed={channels.includes(letter)} onClick={() => toggle(letter)}>
              {letter.toUpperCase()}
            </button>
          ))}
        </span>
      )}
      <NumberField label="Black" value={black} set={(value) => setRange(value, white)} />
      <NumberField label="White" value={white} set={(value) => setRange(black, value)} />
      <button
        class="tool"
        title={`Least: ${formatNumbers(summary.min)}\nGreatest: ${formatNumbers(summary.max)}`}
        onClick={() => setRange(...fittedRange(summary, channels))}
      >
        Fit range
      </button>
      <button class="tool" disabled={!look.range} onClick={() => setLook({ ...look, range: undefined })}>
        Reset
      </button>
      <Toggle
        label="Gamma"
        title="Show linear light as a display would"
        on={look.gamma}
        set={(gamma) => setLook({ ...look, gamma })}
      />
      <Toggle
        label="Flip"
        title="Show it upside down"
        on={look.flipped}
        set={(flipped) => setLook({ ...look, flipped })}
      />
    </>
  );
}
