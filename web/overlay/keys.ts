import type { PanelName } from '../probe/live/api';

export const panelKeys: Record<PanelName, string> = {
  timing: 'G',
  buffers: 'B',
  pipelines: 'P',
  compute: 'C',
  commands: 'Shift+C',
  compare: 'Shift+G',
};

export function isTyping(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target instanceof HTMLInputElement) return !/^(button|checkbox|radio|range|file|color)$/.test(target.type);
  // An element that cannot take the focus has it only for something in its closed shadow root, which may be a field.
  const hidesFocus =
    target.tabIndex < 0 && !target.matches('html, body, dialog, [tabindex]') && target.matches(':focus');
  const hasEditContext = Boolean((target as { editContext?: object }).editContext);
  return (
    target.isContentEditable || target.matches('textarea, select') || event.isComposing || hasEditContext || hidesFocus
  );
}
