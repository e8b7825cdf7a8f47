// Links to resources and events, and the JavaScript behind an event.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Place, Source, StackFrame } from '../../api/results';
import { formatBytes, formatSource } from './format';
import type { PanelProps } from './panel';
import type { Route } from './route';

export const routeToTexture = ({ resource, mip, layer }: Partial<Place>): Route => ({
  panel: 'textures',
  texture: resource,
  mip: mip || undefined,
  layer: layer || undefined,
  x: undefined,
  y: undefined,
});

/** `use` says by which of the event's uses a buffer is to be decoded. */
export function ResourceLink({
  model,
  navigate,
  place,
  use,
}: PanelProps & { place: Place; use?: string }): JSX.Element {
  const { resource, mip, layer } = place;
  const texture = model.textures.get(resource);
  const buffer = model.buffers.get(resource);
  const part = [texture?.description ?? formatBytes(buffer?.size ?? 0), mip && `mip ${mip}`, layer && `layer ${layer}`];
  if (!texture && !buffer) return <span class="muted">not in the capture</span>;
  return (
    <span class="resource-link">
      <button
        class="link"
        onClick={() => navigate(texture ? routeToTexture(place) : { panel: 'buffers', buffer: resource, use })}
      >
        {(texture ?? buffer)?.name}
      </button>{' '}
      <span class="muted">{part.filter(Boolean).join(', ')}</span>
    </span>
  );
}

/** A line of the page's own code. */
export function SourceLine({ source }: { source?: Source }): JSX.Element | null {
  if (!source) return null;
  return (
    <ol class="stack" aria-label="Your code">
      <li title={source.url}>
        <span class="clip">{formatSource(source)}</span>
        {source.text && <code>{source.text}</code>}
      </li>
    </ol>
  );
}

const isLibrary = ({ url }: StackFrame): boolean => /node_modules|\.min\.js/.test(url);

/** An engine's levels would bury the page's own, so at first only the innermost of them is shown. */
export function Stack({ stack }: { stack: StackFrame[] }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const own = stack.filter((frame, depth) => depth === 0 || !isLibrary(frame));
  const shown = whole || stack.every(isLibrary) ? stack : own;
  return (
    <ol class="stack" aria-label="JavaScript stack">
      {shown.map((frame, depth) => (
        <li key={depth} class={isLibrary(frame) ? 'library' : ''} title={`${frame.url}:${frame.line}:${frame.column}`}>
          <span class="clip">
            {frame.function || '(anonymous)'}
            <small>
              {frame.url.replace(/[?#].*/, '').replace(/.*\/(?=.)/, '')}:{frame.line}
            </small>
          </span>
          {frame.source && <code>{frame.source.trim()}</code>}
        </li>
      ))}
      {shown.length < stack.length && (
        <li>
          <button class="link" onClick={() => setWhole(true)}>
            Show all {stack.length} levels
          </button>
        </li>
      )}
    </ol>
  );
}
