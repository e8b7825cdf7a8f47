// What limits the running page. It opens every report that has watched one.
import type { JSX } from 'preact';
import type { Page, PageReport, PageTimeline } from '../../../api/results';
import { formatAdapter, formatBytes, formatCount, formatMs } from '../format';
import { Card, Empty, Facts } from '../parts';
import { toggleTheme } from '../theme';
import { FindingText } from './findings';
import { PageTimelineCard } from './page-timeline';
import { SubjectTables } from './subjects';
import './page.css';

function Figures({ page: { intervalMs, usual, frames, unit, seconds } }: { page: Page }): JSX.Element | null {
  if (!intervalMs || !usual) return null;
  const time = (ms?: number): string | undefined => (ms && ms >= 0.05 ? formatMs(ms) : undefined);
  return (
    <div class="figures">
      <Facts
        facts={{
          Watched: `${formatCount(frames)} ${unit}s in ${seconds.toFixed(1)} s`,
          Median: formatMs(intervalMs.median),
          '95th percentile': formatMs(intervalMs.p95),
          Longest: formatMs(intervalMs.max),
        }}
      />
      <Facts
        facts={{
          Script: time(usual.scriptMs),
          Blocked: time(usual.blockedMs),
          Garbage: time(usual.garbageMs),
          Browser: time(usual.browserMs),
        }}
      />
      <Facts
        facts={{
          'GPU process': time(usual.callsMs),
          GPU: time(usual.gpuMs),
          'GPU, at most': time(usual.gpuAtMostMs),
          Uploads: usual.uploadBytes >= 1 && formatBytes(Math.round(usual.uploadBytes)),
        }}
      />
    </div>
  );
}

export function PageSummary({ page, timeline }: { page: Page; timeline?: PageTimeline }): JSX.Element {
  return (
    <>
      <section class="card verdict" aria-label="What limits the page">
        <h2>{page.text}</h2>
        <Figures page={page} />
        {page.unknown.map((text) => (
          <p key={text} class="callout">
            {text}
          </p>
        ))}
      </section>
      {timeline && timeline.frames.length > 0 && <PageTimelineCard page={page} timeline={timeline} />}
    </>
  );
}

/** The whole of a report that has no captured frame. */
export function PageApp({ report }: { report: PageReport }): JSX.Element {
  const { url, page, timeline, findings, adapter } = report;
  document.title = `${url} · framescope`;
  return (
    <div class="shell page-only">
      <header class="top">
        <h1>
          frame<b>scope</b>
        </h1>
        <span class="url clip" title={url}>
          {url} {adapter && `· ${formatAdapter(adapter)}`}
        </span>
        <button class="tool" aria-label="Switch between light and dark" title="Light or dark" onClick={toggleTheme}>
          ◐
        </button>
      </header>
      <main aria-label="Overview">
        <PageSummary page={page} timeline={timeline} />
        <Card title="Findings" class="findings">
          {findings.length === 0 && <Empty title="Nothing stands out" />}
          <ol>
            {findings.map((finding, rank) => (
              <li key={rank}>
                <div class="finding">
                  <FindingText finding={finding} />
                </div>
              </li>
            ))}
          </ol>
        </Card>
        <SubjectTables report={report} />
      </main>
    </div>
  );
}
