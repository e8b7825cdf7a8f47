// What follows the probe where the command line sets the page's conditions. The probe's hooks are beneath these, so
// they still see the real time.
import { fixClocks } from './fixed-clocks';
import { seedRandom } from './seeded-random';
import { findTarget } from './step-target';
import type { Steps } from './steps';

/** From record/page_conditions.cpp. */
declare const framescopeSettings: {
  deterministic: boolean;
  storage: { origin: string; localStorage: { name: string; value: string }[] }[];
};

function fillStorage(): void {
  for (const { origin, localStorage: items } of framescopeSettings.storage) {
    if (origin !== location.origin || !('localStorage' in globalThis)) continue;
    // What the page has written since, as before a reload, stays.
    for (const { name, value } of items) if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
  }
}

if (!('__framescopeTarget' in globalThis)) {
  const { __framescopeSteps: steps } = globalThis as { __framescopeSteps?: Steps };
  Object.defineProperty(globalThis, '__framescopeTarget', { value: findTarget.bind(undefined, steps) });
  if (framescopeSettings.deterministic) {
    fixClocks(steps);
    const seedAgain = seedRandom();
    // The number of frames before the last step varies, and each may have taken some numbers.
    steps?.onDone.add(seedAgain);
  }
  fillStorage();
}
