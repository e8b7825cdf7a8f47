import type { Adapter, Estimate } from './data';

const threeDigits = new Intl.NumberFormat('en', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export const formatCount = (count: number): string => whole.format(count);

export const formatNumber = (value: number): string => (value >= 100 ? whole : threeDigits).format(value);

/** Always milliseconds, so that a column can be compared at a glance. */
export const formatMs = (ms: number): string => `${formatNumber(ms)} ms`;

export const formatInterval = ({ low, high }: Estimate): string => `${formatNumber(low)} to ${formatMs(high)}`;

export function formatShare(share: number | undefined): string {
  if (share === undefined) return '';
  return share > 0 && share < 0.001 ? '<0.1%' : `${(share * 100).toFixed(1)}%`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 4);
  return `${formatNumber(bytes / 1024 ** power)} ${'KMGT'.charAt(power - 1)}iB`;
}

export const formatAdapter = ({ name, software }: Adapter): string =>
  software && !name.endsWith('(software)') ? `${name} (software)` : name;
