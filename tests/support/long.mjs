// Slow tests, most of which repeat on another engine, API or size what a quicker one shows. `./dev test` leaves them out, so that
// CI stays under half an hour. `./dev test all` runs them, and so does naming their file.
import { describe, test } from 'node:test';

export const longTest = process.env.FRAMESCOPE_TEST_SHORT ? () => {} : test;
export const longSuite = process.env.FRAMESCOPE_TEST_SHORT ? () => {} : describe;
