// The report's data, which under `view` grows: first the calls, then their times, then on demand the experiments.
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Measured } from '../../api/results';
import { type Asked, useAnswer } from './asking';
import { buildModel, type Model } from './model';
import type { DataSource } from './sources';

export interface Measuring {
  model?: Model;
  report: Asked<Measured>;
  timing: Asked<Measured>;
  analysis: Asked<Measured>;
  analyse: (seconds: number) => void;
}

export function useMeasuring(source: DataSource): Measuring {
  const report = useAnswer(source, 'report', {});
  const resources = useAnswer(source, 'resources', {});
  const isUntimed = source.live && report.value !== undefined && !report.value.report.timing.method;
  const timing = useAnswer(source, 'timing', isUntimed ? {} : undefined);

  const [run, setRun] = useState<{ run?: number; seconds?: number }>();
  const underWay = useAnswer(source, 'analysis-under-way', source.live ? {} : undefined).value;
  useEffect(() => {
    if (underWay?.run) setRun(underWay);
  }, [underWay]);
  const analysis = useAnswer(source, 'analysis', run && { ...run });
  // A later run that is cancelled leaves the results of the last.
  const analysed = useRef<Measured>();
  analysed.current = analysis.value ?? analysed.current;

  const measured = resources.busy ? undefined : (analysed.current ?? timing.value ?? report.value);
  return {
    model: useMemo(() => measured && buildModel(measured, resources.value), [measured]),
    report,
    timing,
    analysis,
    analyse: (seconds) => setRun({ run: Date.now(), seconds }),
  };
}
