// A picture that can be zoomed, dragged and pointed at.
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useSize } from '../../parts';

export interface Pixel {
  x: number;
  y: number;
}

/** Screen pixels to a texel, and where the picture's corner is. */
interface Placing extends Pixel {
  scale: number;
}

const [leastScale, mostScale] = [1 / 32, 128];
const margin = 12;

function Layer({ pixels }: { pixels: ImageData }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    Object.assign(canvas.current!, { width: pixels.width, height: pixels.height });
    // That setting keeps the canvas off the GPU, which the replay needs.
    canvas.current!.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  }, [pixels]);
  return <canvas ref={canvas} />;
}

export function Viewport(props: {
  picture: ImageData;
  overlay: ImageData | undefined;
  flipped: boolean;
  busy: boolean;
  picked: Pixel | undefined;
  onPoint: (pixel: Pixel | undefined) => void;
  onPick: (pixel: Pixel) => void;
  children: ComponentChildren;
}): JSX.Element {
  const { picture, overlay, flipped, picked } = props;
  const { width, height } = picture;
  const box = useRef<HTMLDivElement>(null);
  const dragged = useRef(0);
  const room = useSize(box);
  const [chosen, setChosen] = useState<Placing>();
  useLayoutEffect(() => setChosen(undefined), [width, height]);

  const fit = Math.max(
    leastScale,
    Math.min((room.width - 2 * margin) / width, (room.height - 2 * margin) / height, mostScale),
  );
  const placing = chosen ?? { scale: fit, x: (room.width - fit * width) / 2, y: (room.height - fit * height) / 2 };
  const { scale } = placing;
  const zoomTo = (wanted: number, at: Pixel = { x: room.width / 2, y: room.height / 2 }): void => {
    const factor = Math.min(Math.max(wanted, leastScale), mostScale) / scale;
    setChosen({ scale: scale * factor, x: at.x - (at.x - placing.x) * factor, y: at.y - (at.y - placing.y) * factor });
  };
  const inBox = ({ clientX, clientY }: MouseEvent): Pixel => {
    const { left, top } = box.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const within = (x: number, y: number): Pixel | undefined =>
    x >= 0 && x < width && y >= 0 && y < height ? { x, y } : undefined;
  const texelUnder = (mouse: MouseEvent): Pixel | undefined => {
    const at = inBox(mouse);
    const row = Math.floor((at.y - placing.y) / scale);
    return within(Math.floor((at.x - placing.x) / scale), flipped ? height - 1 - row : row);
  };
  const pick = (pixel: Pixel | undefined): void => pixel && props.onPick(pixel);
  const step = (x: number, y: number): void =>
    pick(picked ? within(picked.x + x, picked.y + (flipped ? -y : y)) : { x: width >> 1, y: height >> 1 });
  const onKeyDown = (key: KeyboardEvent): void => {
    const moves = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;
    const move = key.shiftKey && key.key in moves ? moves[key.key as keyof typeof moves] : undefined;
    if (move) step(move[0], move[1]);
    else if (key.key === '+' || key.key === '=') zoomTo(scale * 2);
    else if (key.key === '-') zoomTo(scale / 2);
    else return;
    key.stopPropagation();
    key.preventDefault();
  };
  const onPointerMove = (pointer: PointerEvent): void => {
    if (!box.current!.hasPointerCapture(pointer.pointerId)) return props.onPoint(texelUnder(pointer));
    dragged.current += Math.abs(pointer.movementX) + Math.abs(pointer.movementY);
    if (dragged.current > 3) setChosen({ scale, x: placing.x + pointer.movementX, y: placing.y + pointer.movementY });
  };
  return (
    <div class="viewport">
      <div
        ref={box}
        class="stage"
        role="img"
        aria-label="Texture"
        aria-description="Plus and minus zoom. Shift and the arrow keys pick a pixel."
        aria-busy={props.busy}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={(wheel) => {
          wheel.preventDefault();
          zoomTo(scale * Math.exp(-wheel.deltaY / 400), inBox(wheel));
        }}
        onPointerDown={(pointer) => {
          box.current!.setPointerCapture(pointer.pointerId);
          dragged.current = 0;
        }}
        onPointerMove={onPointerMove}
        onPointerLeave={() => props.onPoint(undefined)}
        onClick={(mouse) => dragged.current <= 3 && pick(texelUnder(mouse))}
      >
        <div
          class="texels"
          style={{
            left: placing.x,
            top: placing.y,
            width: width * scale,
            height: height * scale,
            scale: flipped ? '1 -1' : '1',
            imageRendering: scale >= 1 ? 'pixelated' : 'auto',
          }}
        >
          <Layer pixels={picture} />
          {overlay && <Layer pixels={overlay} />}
          {picked && <i style={{ left: picked.x * scale, top: picked.y * scale, width: scale, height: scale }} />}
        </div>
      </div>
      <div class="floating">{props.children}</div>
      <div class="zoom">
        <button class="tool" aria-label="Zoom out" onClick={() => zoomTo(scale / 2)}>
          −
        </button>
        <button class="tool" title="Show it at its own size" onClick={() => zoomTo(1)}>
          {Math.round(scale * 100)}%
        </button>
        <button class="tool" aria-label="Zoom in" onClick={() => zoomTo(scale * 2)}>
          +
        </button>
        <button class="tool" onClick={() => setChosen(undefined)}>
          Fit
        </button>
      </div>
    </div>
  );
}
