import type { Panel } from '../panel';
import { Events } from './events';
import { Experiments } from './experiments';
import { Memory } from './memory';
import { countNotes, Notes } from './notes';
import { Overview } from './overview';
import { Shaders } from './shaders';

/** The tabs, in order. The viewer opens on the first. */
export const panels: [Panel, ...Panel[]] = [
  { id: 'overview', title: 'Overview', View: Overview },
  { id: 'events', title: 'Events', View: Events },
  { id: 'analysis', title: 'Analysis', View: Experiments },
  { id: 'memory', title: 'Memory', View: Memory },
  { id: 'notes', title: 'Notes', View: Notes, badge: countNotes },
  { id: 'shaders', title: 'Shaders', View: Shaders },
];
