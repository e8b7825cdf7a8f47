import type { JSX } from 'preact';

/** Two pictures by their addresses, and their difference. */
export function PicturePair({
  original,
  changed,
  name,
}: {
  original: string;
  changed: string;
  name: string;
}): JSX.Element {
  const [first, second] = [<img src={original} alt="Baseline" />, <img src={changed} alt={name} />];
  return (
    <div class="variants">
      <figure>
        {first}
        <figcaption>Baseline</figcaption>
      </figure>
      <figure>
        {second}
        <figcaption>{name}</figcaption>
      </figure>
      <figure class="difference">
        <span>
          {first}
          {second}
        </span>
        <figcaption>Difference × 8</figcaption>
      </figure>
    </div>
  );
}
