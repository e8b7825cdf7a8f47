import type { JSX } from 'preact';
import { Awaited, useAnswer } from '../../asking';
import { formatShare } from '../../format';
import { PicturePair } from '../../picture-pair';
import type { DataSource } from '../../sources';

/** The frame's picture with a revision and without it. */
export function RevisedPictures({
  source,
  ...revision
}: {
  source: DataSource;
  event: number;
  stage: string;
  number: number;
}): JSX.Element {
  const asked = useAnswer(source, 'revised', revision);
  const change = asked.value;
  if (!change) return <Awaited asked={asked} what="A revision's picture" />;
  const picture = (baseline: boolean): string => source.urlOf('revised.png', { ...revision, baseline });
  return (
    <section class="revised" aria-label="Pictures of the revision">
      <p>
        {change.identical
          ? "The frame's picture is identical."
          : change.visible > 0
            ? `The change is visible: ${formatShare(change.visible)} of the frame's pixels differ by more than 8 levels of 255.`
            : `The change is hardly visible: no pixel differs by more than ${change.maxError} of 255 levels.`}
      </p>
      <PicturePair original={picture(true)} changed={picture(false)} name={`Revision ${revision.number}`} />
    </section>
  );
}
