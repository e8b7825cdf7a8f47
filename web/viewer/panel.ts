import type { ComponentType } from 'preact';
import type { DataSource } from './data';
import type { EventNode, Model } from './model';

/** What every panel is given. */
export interface PanelProps {
  source: DataSource;
  model: Model;
  selected: EventNode | undefined;
  select: (node: EventNode | undefined) => void;
  openPanel: (id: string) => void;
}

export interface Panel {
  /** Its name in the address. */
  id: string;
  title: string;
  View: ComponentType<PanelProps>;
  /** A count to show on its tab, unless it is zero. */
  badge?: (model: Model) => number;
}
