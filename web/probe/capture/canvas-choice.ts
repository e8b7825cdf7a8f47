/** `choice` is that of --canvas: nothing, an API's name, or a CSS selector. */
export function isWantedCanvas(choice: string, canvas: object | undefined, api: 'webgl' | 'webgpu'): boolean {
  if (!choice || choice.toLowerCase() === api) return true;
  try {
    return (canvas as Partial<Element> | undefined)?.matches?.(choice) ?? false;
  } catch {
    // It is no selector. The program says that nothing matched it.
    return false;
  }
}
