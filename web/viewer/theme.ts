// The theme follows the system until the user switches it.
import { useEffect, useState } from 'preact/hooks';
import { recall, remember } from './remembered';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();

function setDark(dark: boolean): void {
  document.documentElement.classList.toggle('dark', dark);
  changes.dispatchEvent(new Event('change'));
}

const isDark = (): boolean => document.documentElement.classList.contains('dark');

setDark(Boolean(recall('dark') ?? systemIsDark.matches));
systemIsDark.addEventListener('change', ({ matches }) => setDark(matches));

export function toggleTheme(): void {
  setDark(!isDark());
  remember('dark', Number(isDark()));
}

/** Renders again when the theme changes, which a canvas needs because CSS does not reach into it. */
export function useDarkTheme(): boolean {
  const [dark, update] = useState(isDark);
  useEffect(() => {
    const follow = (): void => update(isDark());
    changes.addEventListener('change', follow);
    return () => changes.removeEventListener('change', follow);
  }, []);
  return dark;
}
