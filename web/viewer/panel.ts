import type { ComponentType } from 'preact';
import type { Measuring } from './measuring';
import type { EventNode, Model } from './model';
import type { Route } from './route';
import type { DataSource } from './sources';

/** What every panel is given. */
export interface PanelProps {
  source: DataSource;
  model: Model;
  selected: EventNode | undefined;
  select: (node: EventNode | undefined) => void;
  route: Route;
  /** Changes those fields of the route, and keeps the rest. */
  navigate: (change: Route) => void;
  measuring: Measuring;
}

export interface Panel {
  /** Its name in the address. */
  id: string;
  title: string;
  View: ComponentType<PanelProps>;
  /** Whether it has the event tree beside it, in place of the details. */
  besideTree?: boolean;
  /** Whether a report has nothing to show in it. */
  needsView?: boolean;
  /** A count to show on its tab, unless it is zero. */
  badge?: (model: Model) => number;
}
