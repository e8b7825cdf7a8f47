// Views that open beside the shader's source, and follow the version and the line that are shown there.
import type { ComponentType } from 'preact';
import type { PanelProps } from '../../panel';
import type { CountedStage } from '../../shader-data';
import { MachineCodeView } from './machine-code';

export interface SideViewProps extends PanelProps {
  event: number;
  stage: string;
  /** The module's text as it is shown: the baseline, a revision, or a draft, which changes with every key. */
  text: string;
  original: string;
  isDraft: boolean;
  /** The shown version's line profile. */
  counted: CountedStage | undefined;
  /** The cursor's, from 1. */
  line: number;
  showLine: (line: number) => void;
}

export interface SideView {
  title: string;
  View: ComponentType<SideViewProps>;
}

/** Each gets a button in the explorer's toolbar. */
export const sideViews: SideView[] = [{ title: 'Machine code', View: MachineCodeView }];
