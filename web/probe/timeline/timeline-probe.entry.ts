// What `framescope profile` puts into every realm of a page while it watches, ahead of the page's own scripts.
import { sendText, watchVisit, type VisitSettings } from '../core/visit';
import { watchEngines } from '../engines/all';
import { Timeline } from './timeline';

/** The program wraps this script in a function that has this parameter. */
declare const framescopeSettings: { visit: VisitSettings };

watchVisit(framescopeSettings.visit, () => undefined);
if (sendText && !('__framescopeTimeline' in globalThis)) new Timeline(true, watchEngines());
