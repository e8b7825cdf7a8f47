/** What core/visit.ts, in the probe's own bundle, offers where there are steps. */
export interface Steps {
  pending: boolean;
  onDone: Set<() => void>;
  done(): void;
}
