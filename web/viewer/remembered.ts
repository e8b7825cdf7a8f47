// Settings that last from one visit to the next.
import { useState } from 'preact/hooks';

const secondsInYear = 365 * 24 * 3600;
const keyOf = (name: string): string => `framescope-${name.replaceAll(' ', '-')}`;
/** Each `view` has a port of its own, and only a cookie is shared between ports. A file has no cookies. */
const isFile = location.protocol === 'file:';

export function recall(name: string): number | undefined {
  const text = isFile
    ? localStorage.getItem(keyOf(name))
    : new RegExp(`${keyOf(name)}=([^;]*)`).exec(document.cookie)?.[1];
  return text && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export function remember(name: string, value: number): void {
  if (isFile) localStorage.setItem(keyOf(name), String(value));
  else document.cookie = `${keyOf(name)}=${value}; max-age=${secondsInYear}; samesite=strict`;
}

export function useRemembered(name: string, usual: number): [number, (value: number) => void] {
  const [value, setValue] = useState(() => recall(name) ?? usual);
  const set = (next: number): void => {
    remember(name, next);
    setValue(next);
  };
  return [value, set];
}
