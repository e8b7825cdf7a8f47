import type { Panel } from '../panel';
import { Analysis } from './analysis';
import { Buffers } from './buffers';
import { Debug } from './debug/debug';
import { Events } from './events';
import { Graph } from './graph';
import { Memory } from './memory';
import { Mesh } from './mesh/mesh';
import { countNotes, Notes } from './notes';
import { Optimize } from './optimize';
import { Overview } from './overview';
import { Pipeline } from './pipeline';
import { Shaders } from './shader/shaders';
import { Textures } from './texture/textures';

/** The tabs, in order. The viewer opens on the first. */
export const panels: [Panel, ...Panel[]] = [
  { id: 'overview', title: 'Overview', View: Overview },
  { id: 'events', title: 'Events', View: Events },
  { id: 'pipeline', title: 'Pipeline', View: Pipeline, besideTree: true },
  { id: 'textures', title: 'Textures', View: Textures, besideTree: true, needsView: true },
  { id: 'buffers', title: 'Buffers', View: Buffers, besideTree: true, needsView: true },
  { id: 'shaders', title: 'Shaders', View: Shaders, besideTree: true },
  { id: 'analysis', title: 'Analysis', View: Analysis },
  { id: 'memory', title: 'Memory', View: Memory },
  { id: 'notes', title: 'Notes', View: Notes, badge: countNotes },
  { id: 'mesh', title: 'Mesh', View: Mesh, besideTree: true, needsView: true },
  { id: 'debug', title: 'Debug', View: Debug, besideTree: true, needsView: true },
  { id: 'graph', title: 'Graph', View: Graph, needsView: true },
  { id: 'optimize', title: 'Optimize', View: Optimize, needsView: true },
];
