import { useLayoutEffect } from 'preact/hooks';

/** Hears keys pressed anywhere on the page, except the browser's own shortcuts and typing. */
export function usePageKeys(onKey: (key: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listener = (key: KeyboardEvent): void => {
      const isTyping = key.target instanceof HTMLElement && key.target.matches(':read-write, select, .cm-editor *');
      if (!key.ctrlKey && !key.metaKey && !key.altKey && !isTyping) onKey(key);
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [onKey]);
}
