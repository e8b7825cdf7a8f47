// How the benchmarks sum up and print their figures.
import { median } from '../../tests/support/live.mjs';

/** The median of paired ratios, with its 95% interval by order statistics. */
export function pairedRatio(times, baselines) {
  const sorted = times.map((time, index) => time / baselines[index]).sort((a, b) => a - b);
  const outside = Math.max(0, Math.floor(sorted.length / 2 - 0.98 * Math.sqrt(sorted.length)) - 1);
  const value = median(sorted);
  const [low, high] = [sorted[outside], sorted.at(-1 - outside)];
  return { value, text: `${value.toFixed(3)}× (${low.toFixed(3)} to ${high.toFixed(3)})` };
}

export const times = (value) => ({ value, text: `${value.toFixed(2)}×` });

/** One line. A figure with a target, `most` or `least`, says whether that is met. */
export function print(name, { value, text }, { most, least } = {}) {
  const target = most ? `at most ${most}` : least && `at least ${least}`;
  const met = most ? value <= most : value >= least;
  console.log(
    `  ${name.padEnd(46)} ${text.padEnd(28)} ${target ? `${target}: ${met ? 'met' : 'MISSED'}` : ''}`.trimEnd(),
  );
}
