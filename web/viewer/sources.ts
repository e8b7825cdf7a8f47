// The one interface through which the viewer asks: of the `view` command, or of the answers inside a report.
import type { Failure, JobProgress, PageReport, Report, Routes } from '../../api/results';

export interface Answers extends Routes {
  'texture.rgba': ArrayBuffer;
  /** For each pixel, two 16-bit counts; see coverageOf in src/query/pictures.hpp. */
  coverage: ArrayBuffer;
}

/** Those that are undefined or false are left out. */
export type Params = Record<string, string | number | boolean | undefined>;

export interface AskOptions {
  /** Makes the question a POST. */
  body?: string;
  signal?: AbortSignal;
  onProgress?: (progress: JobProgress) => void;
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly kind: 'needs view' | 'cancelled' | 'bad input' | 'failed',
  ) {
    super(message);
  }
}

export interface DataSource {
  /** Whether there is a server, which can replay. */
  live: boolean;
  /** Rejects with a Refusal. */
  ask<Name extends keyof Answers>(name: Name, params?: Params, options?: AskOptions): Promise<Answers[Name]>;
  urlOf(name: string, params: Params): string;
}

export function addressOf(name: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== false);
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return query ? `${name}?${query}` : name;
}

/** See src/report/answers.cpp. Each member of an answer is a position in `parts`. */
interface Embedded {
  parts: unknown[];
  answers: [address: string, members: Record<string, number>][];
}

const read = (id: string): unknown => JSON.parse(document.getElementById(id)?.textContent ?? 'null');

/** Null in the viewer that `view` serves. */
export const embeddedReport = (): Report | PageReport | null => read('data') as Report | PageReport | null;

export function embeddedSource(report: Report): DataSource {
  let packed: Embedded | undefined;
  let answers: Map<string, Record<string, number>> | undefined;
  const answerTo = (address: string): unknown => {
    if (address === 'report') return { report, spans: read('spans') };
    const { parts } = (packed ??= (read('answers') as Embedded | null) ?? { parts: [], answers: [] });
    const members = (answers ??= new Map(packed.answers)).get(address);
    if (!members) throw new Refusal('A report does not hold this.', 'needs view');
    return Object.fromEntries(Object.entries(members).map(([name, part]) => [name, parts[part]]));
  };
  return {
    live: false,
    ask: (name, params) => new Promise((resolve) => resolve(answerTo(addressOf(name, params)) as never)),
    urlOf: addressOf,
  };
}

const firstPauseMs = 15;
/** The server drops a job that has not started once it hears nothing of it for 700 ms. */
const longestPauseMs = 200;

async function refusalOf(response: Response): Promise<Refusal> {
  if (response.headers.get('content-type') !== 'application/json') return new Refusal(await response.text(), 'failed');
  const { error, cancelled } = (await response.json()) as Failure;
  return new Refusal(error, cancelled ? 'cancelled' : response.status === 400 ? 'bad input' : 'failed');
}

export function servedSource(): DataSource {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const urlOf = (name: string, params: Params): string => `/${addressOf(name, { ...params, token })}`;
  const unreachable = (): never => {
    throw new Refusal('framescope view is not running. Start it again, and open the address that it prints.', 'failed');
  };
  return {
    live: true,
    urlOf,
    async ask(name, params = {}, { body, signal, onProgress } = {}) {
      let job: number | undefined;
      for (let pauseMs = firstPauseMs; ; pauseMs = Math.min(pauseMs * 1.4, longestPauseMs)) {
        const method = body === undefined ? 'GET' : 'POST';
        const response = await fetch(urlOf(name, { job, ...params }), { method, body, signal }).catch(unreachable);
        if (!response.ok) throw await refusalOf(response);
        const isJson = response.headers.get('content-type') === 'application/json';
        const answer: unknown = await (isJson ? response.json() : response.arrayBuffer());
        if (response.status !== 202) return answer as never;
        job = (answer as JobProgress).job;
        onProgress?.(answer as JobProgress);
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
      }
    },
  };
}
