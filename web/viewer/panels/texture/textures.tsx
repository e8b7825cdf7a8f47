// A texture as it was after the selected event.
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Binding, EventState, Place, TextureResource } from '../../../../api/results';
import { Awaited, NeedsView, Refused, useAnswer, Working } from '../../asking';
import { formatCount, formatMoment, formatNumbers } from '../../format';
import { routeToTexture } from '../../links';
import type { PanelProps } from '../../panel';
import { Card, Empty } from '../../parts';
import { type Offered, offersOf, ResourcePicker } from '../resource-picker';
import { type Look, LookControls, PartControls, resolveLook } from './controls';
import { Legend, OverlayChoice, overlayPixels, type OverlayKind } from './overlays';
import { PixelHistory } from './pixel-history';
import { type Pixel, Viewport } from './viewport';
import './textures.css';

function boundTextures({ targets }: EventState, used: Binding[]): Offered[] {
  return [
    ...targets
      .flatMap(({ resolve, ...target }) =>
        resolve ? [{ ...resolve, role: `${target.role}, resolved` }, target] : [target],
      )
      .map((target) => ({ ...target, writes: true })),
    ...used.map(({ resource = 0, mip, layer, name, type = '', group, binding }) => {
      return { resource, mip, layer, role: name ?? `${group}.${binding}`, writes: type.includes('write') };
    }),
  ];
}

const isSamePlace = (a: Place | undefined, b: Place): boolean =>
  a?.resource === b.resource && (a.mip ?? 0) === (b.mip ?? 0) && (a.layer ?? 0) === (b.layer ?? 0);

interface ViewProps extends PanelProps {
  texture: TextureResource;
  place: Place;
  /** Whether the selected event draws to it, and whether that is still being asked. */
  isTarget: boolean;
  settling: boolean;
}

function TextureView(props: ViewProps): JSX.Element {
  const { source, selected, route, navigate, texture, place, isTarget, settling } = props;
  const [look, setLook] = useState<Look>({});
  const [pointer, setPointer] = useState<Pixel>();
  const part = { resource: place.resource, mip: place.mip, layer: place.layer, stencil: look.stencil };
  // Until the event's own target is known, the last question stands.
  const settled = useRef({ ...part, event: selected?.event.id });
  if (!settling) settled.current = { ...part, event: selected?.event.id };
  const moment = settled.current;

  const offersOverlay = { draw: isTarget && selected?.event.kind === 'draw', overdraw: isTarget, nan: true };
  const wanted = route.overlay as OverlayKind | undefined;
  const overlay = wanted && offersOverlay[wanted] ? wanted : undefined;
  const summary = useAnswer(source, 'texture', moment);
  const shown = summary.latest && resolveLook(look, summary.latest, texture);
  const drawing = shown && { ...moment, ...shown, notFinite: overlay === 'nan' };
  const rgba = useAnswer(source, 'texture.rgba', summary.value && drawing);
  const counted = (overlay === 'draw' || overlay === 'overdraw') && summary.value;
  const coverage = useAnswer(
    source,
    'coverage',
    counted ? { event: moment.event, overdraw: overlay === 'overdraw' } : undefined,
  );
  const picked = route.x === undefined || route.y === undefined ? undefined : { x: route.x, y: route.y };
  const probed = pointer ?? picked;
  const texel = useAnswer(source, 'texel', summary.value && probed && { ...moment, ...probed });

  const picture = useRef<ImageData>();
  picture.current = useMemo(
    () =>
      rgba.value && summary.value
        ? new ImageData(new Uint8ClampedArray(rgba.value), summary.value.width)
        : picture.current,
    [rgba.value],
  );
  const counts = useMemo(() => coverage.value && new Uint16Array(coverage.value), [coverage.value]);
  const tint = useMemo(
    () => counts && summary.value && overlayPixels(overlay, counts, summary.value.width),
    [counts, summary.value],
  );
  const isReady = summary.latest && shown && picture.current;
  const unready = [summary, rgba].find(({ value }) => !value) ?? summary;
  const pick = (pixel: Pixel | undefined): void => navigate({ ...routeToTexture(place), ...pixel });
  const tools = (
    <>
      <span class="muted clip moment" title={texture.description}>
        {formatMoment(selected)}, {texture.description}
      </span>
      <OverlayChoice value={overlay} offers={offersOverlay} choose={(kind) => navigate({ overlay: kind })} />
      {drawing && summary.value && (
        <a class="tool" href={source.urlOf('texture.png', drawing)} download={`${texture.name}.png`}>
          Save PNG
        </a>
      )}
    </>
  );
  return (
    <div class="texture-panel">
      <Card title={texture.name} class="fill" tools={tools}>
        <div class="toolbar">
          <PartControls {...props} look={look} setLook={setLook} />
          {summary.latest && <LookControls summary={summary.latest} texture={texture} look={look} setLook={setLook} />}
        </div>
        <Refused asked={rgba.refusal ? rgba : coverage} />
        {isReady ? (
          <Viewport
            picture={picture.current!}
            overlay={tint}
            flipped={look.flipped ?? false}
            busy={settling || summary.busy || rgba.busy || coverage.busy}
            picked={picked}
            onPoint={setPointer}
            onPick={pick}
          >
            <Working asked={summary.progress ? summary : coverage} />
            {summary.value && <Legend kind={overlay} counts={counts} notFinite={summary.value.notFinite} />}
          </Viewport>
        ) : (
          <Awaited asked={unready} what="Reading a texture" />
        )}
        {isReady && (
          <footer class="status">
            <span class="clip" aria-label="Value under the pointer" aria-busy={texel.busy}>
              {probed && texel.latest ? (
                <>
                  <span class="muted">
                    ({probed.x}, {probed.y})
                  </span>{' '}
                  <code>{formatNumbers(texel.latest.value)}</code>
                  {counts &&
                    ` · fragments: ${formatCount(counts[2 * (probed.y * picture.current!.width + probed.x)] ?? 0)}`}
                </>
              ) : (
                <span class="muted">Point at a pixel for its value, and click for its history</span>
              )}
            </span>
            {summary.latest!.notFinite > 0 && (
              <button class="badge" onClick={() => navigate({ overlay: 'nan' })}>
                {formatCount(summary.latest!.notFinite)} NaN or infinite
              </button>
            )}
          </footer>
        )}
      </Card>
      {picked && <PixelHistory {...props} part={part} gamma={look.gamma ?? false} pixel={picked} pick={pick} />}
    </div>
  );
}

export function Textures(props: PanelProps): JSX.Element {
  const { source, model, selected, route, navigate } = props;
  const state = useAnswer(source, 'state', source.live && selected ? { event: selected.event.id } : undefined);
  if (!source.live) return <NeedsView what="Looking at textures" />;
  if (state.busy && !state.latest) return <Awaited asked={state} what="Looking at textures" />;
  const offered = offersOf(model.textures, state.latest, boundTextures);
  const pinned = route.texture !== undefined && model.textures.has(route.texture);
  const fallback =
    model.canvas ?? [...model.textures.values()].find(({ readers, writers }) => readers + writers > 0)?.id;
  const place: Place = pinned
    ? { resource: route.texture!, mip: route.mip, layer: route.layer }
    : (offered[0] ?? { resource: fallback ?? 0 });
  const texture = model.textures.get(place.resource);
  if (!texture) return <Empty title="No textures">The captured frames use none.</Empty>;
  const isTarget = (state.latest?.targets ?? []).some(
    (each) => isSamePlace(each, place) || isSamePlace(each.resolve, place),
  );
  return (
    <>
      <ResourcePicker
        label="Texture"
        all={model.textures}
        describe={({ description }) => description}
        offered={offered}
        current={texture.id}
        isCurrent={(offer) => isSamePlace(offer, place)}
        pinned={pinned}
        choose={(offer) => navigate(routeToTexture(offer))}
      />
      <TextureView
        key={texture.id}
        {...props}
        texture={texture}
        place={place}
        isTarget={isTarget}
        settling={state.busy}
      />
    </>
  );
}
