import type { Plugin } from 'vite';
import type { ProbeOptions } from '../probe/live/api';

/** The probe's options that can be written in Vite's configuration. */
export type PluginOptions = Omit<ProbeOptions, 'renderer' | 'adapter'> & { adapter?: 'auto' | 'webgpu' | 'webgl' };

const MODULE = '/@framescope/overlay';

/** Shows the overlay on every page of the development server. A build is left as it is. */
export default function framescope(options: PluginOptions = {}): Plugin {
  let base = '/';
  return {
    name: 'framescope',
    apply: 'serve',
    // Vite would otherwise come upon the package late, and load the page again.
    config: () => ({ optimizeDeps: { exclude: ['framescope'] } }),
    configResolved(config) {
      base = config.base;
    },
    resolveId: (id) => (id === MODULE ? MODULE : undefined),
    // Under framescope's commands, the overlay's own work would be measured as the page's.
    load: (id) =>
      id === MODULE
        ? `import { createProbe } from 'framescope';
           if (!('__framescopeSend' in globalThis)) createProbe(${JSON.stringify(options)});`
        : undefined,
    // Modules run in order, so this one runs before the page makes its device or context.
    transformIndexHtml: () => [
      { tag: 'script', attrs: { type: 'module', src: base + MODULE.slice(1) }, injectTo: 'head-prepend' },
    ],
  };
}
