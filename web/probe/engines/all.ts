import { watchBabylon } from './babylon';
import { Engines } from './engines';
import { watchPixi } from './pixi';
import { watchPlayCanvas } from './playcanvas';
import { watchThree } from './three';
import { watchThreeNodes } from './three-nodes';

/** Call it before the page's own scripts run. */
export function watchEngines({ followsShaders = false } = {}): Engines {
  const engines = new Engines();
  engines.hooks.guard.run(() => {
    watchThree(engines, followsShaders ? watchThreeNodes(engines) : undefined);
    for (const watch of [watchBabylon, watchPlayCanvas, watchPixi]) watch(engines);
  });
  return engines;
}
