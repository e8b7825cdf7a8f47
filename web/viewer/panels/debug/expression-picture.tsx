import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Awaited, useAnswer } from '../../asking';
import { formatCount, formatNumbers } from '../../format';
import type { DataSource } from '../../sources';

/** Any expression of a fragment shader, over the whole draw. */
export function ExpressionPicture({
  source,
  event,
  line,
}: {
  source: DataSource;
  event: number;
  line: number;
}): JSX.Element {
  const [shown, show] = useState<{ event: number; line: number; expression: string }>();
  const asked = useAnswer(source, 'expression', shown);
  const onKeyDown = ({ key, currentTarget }: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    const expression = currentTarget.value.trim();
    if (key === 'Enter') show(expression ? { event, line, expression } : undefined);
  };
  return (
    <figure class="expression">
      <div class="toolbar">
        <input aria-label="Expression" placeholder={`Draw an expression at line ${line}`} onKeyDown={onKeyDown} />
      </div>
      {shown && !asked.value && <Awaited asked={asked} what="This" />}
      {shown && asked.value && (
        <>
          <img src={source.urlOf('expression.png', shown)} alt={shown.expression} />
          <figcaption class="muted">
            Line {shown.line}, over {formatCount(asked.value.pixels)} pixels. Black is{' '}
            {formatNumbers([asked.value.black], 3)} and white is {formatNumbers([asked.value.white], 3)}.
            {asked.value.notFinite > 0 && ' NaN and infinity are magenta.'}
          </figcaption>
        </>
      )}
    </figure>
  );
}
