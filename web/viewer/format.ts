import type { Adapter, Interval, Numbers, Source } from '../../api/results';
import type { EventNode } from './model';

const threeDigits = new Intl.NumberFormat('en', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export const formatCount = (count: number): string => whole.format(count);

export const formatNumber = (value: number): string =>
  (value === 0 || Math.abs(value) >= 100 ? whole : threeDigits).format(value);

/** Always milliseconds, so that a column can be compared at a glance. */
export const formatMs = (ms: number): string => `${formatNumber(ms)} ms`;

/** A share of a time, in the unit that suits the whole. A line of a short shader takes far less than a microsecond. */
export function formatPartOfTime(share: number, wholeMs: number): string {
  const [time, unit] = wholeMs < 1 ? [share * wholeMs * 1000, 'µs'] : [share * wholeMs, 'ms'];
  return `${time > 0 && time < 0.001 ? '<0.001' : formatNumber(time)} ${unit}`;
}

export const formatInterval = ({ low, high }: Interval): string => `${formatNumber(low)} to ${formatMs(high)}`;

export function formatShare(share: number | undefined, decimals = 1): string {
  if (share === undefined) return '';
  const least = 10 ** -decimals;
  return share > 0 && share * 100 < least ? `<${least.toFixed(decimals)}%` : `${(share * 100).toFixed(decimals)}%`;
}

export function formatChange(ratio: number): string {
  const percent = Math.round((ratio - 1) * 100);
  return `${percent < 0 ? '−' : '+'}${Math.abs(percent)}%`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const power = Math.min(Math.floor(Math.log2(bytes) / 10), 4);
  return `${formatNumber(bytes / 1024 ** power)} ${'KMGT'.charAt(power - 1)}iB`;
}

export const formatAdapter = ({ name, software }: Adapter): string =>
  software && !name.endsWith('(software)') ? `${name} (software)` : name;

export const formatSource = ({ url, file, line }: Source): string => `${file ?? url}:${line}`;

const notFinite: Record<string, string> = { nan: 'NaN', '-nan': 'NaN', inf: '∞', '-inf': '-∞' };

/** As briefly as reads back the same 32-bit float, or in `mostDigits`. */
function formatValue(value: number | string, mostDigits: number): string {
  if (typeof value === 'string') return notFinite[value] ?? value;
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 32) return String(value);
  let digits = 1;
  while (digits < mostDigits && Math.fround(Number(value.toPrecision(digits))) !== Math.fround(value)) digits++;
  return String(Number(value.toPrecision(digits)));
}

export const formatNumbers = (values: Numbers, mostDigits = 9): string =>
  values.map((value) => formatValue(value, mostDigits)).join(', ');

const controls = {
  '--budget': 'the budget',
  'a later --event': 'a later event',
  'with --arch': 'from the list',
  '`framescope debug` with --vertex': 'The Debug button of a vertex',
  '`framescope debug` with --pixel': "The Debug button in a pixel's history",
};

/** The program's messages name its flags, for which the viewer has controls. */
export const inViewerWords = (message: string): string =>
  Object.entries(controls).reduce((text, [flag, control]) => text.replaceAll(flag, control), message);

export const formatMoment = (selected: EventNode | undefined): string =>
  selected ? `after event ${selected.event.id}` : 'at the end of the capture';
