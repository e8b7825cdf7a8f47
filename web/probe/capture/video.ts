// External textures. Their planes are kept as they are: sampling them filters before converting to RGB, so a replay
// from converted pixels would differ.
import type { Call } from './objects';

/** A VideoFrame's initialiser, and its bytes. */
export interface StoredVideoFrame {
  format: VideoPixelFormat;
  codedWidth: number;
  codedHeight: number;
  displayWidth: number;
  displayHeight: number;
  colorSpace: VideoColorSpaceInit;
  data: Uint8Array;
}

const kept = new WeakMap<Call, Promise<StoredVideoFrame>>();

async function copyFrame(source: CanvasImageSource): Promise<StoredVideoFrame> {
  const frame = new VideoFrame(source, { timestamp: 0 });
  try {
    // A frame that lives on the GPU may have no format that script can read.
    const options = frame.format ? {} : { format: 'RGBA' as const };
    const data = new Uint8Array(frame.allocationSize(options));
    await frame.copyTo(data, options);
    const { width, height } = frame.visibleRect ?? { width: frame.codedWidth, height: frame.codedHeight };
    const turned = (frame as { rotation?: number }).rotation ?? 0;
    const shown = [frame.displayWidth, frame.displayHeight];
    const [displayWidth = width, displayHeight = height] = turned % 180 ? shown.reverse() : shown;
    const orientation = { rotation: turned, flip: (frame as { flip?: boolean }).flip ?? false };
    const colorSpace = frame.format ? frame.colorSpace.toJSON() : {};
    const format = frame.format ?? 'RGBA';
    return {
      format,
      codedWidth: width,
      codedHeight: height,
      displayWidth,
      displayHeight,
      colorSpace,
      data,
      ...orientation,
    };
  } finally {
    frame.close();
  }
}

/** The source's picture when it was first asked for: a video moves on, and the page closes a VideoFrame. */
export function videoFrameOf(importCall: Call): Promise<StoredVideoFrame> {
  let frame = kept.get(importCall);
  if (!frame) {
    frame = copyFrame((importCall.args[0] as GPUExternalTextureDescriptor).source);
    // The export reports a failure; until then the page must not see it as an unhandled rejection.
    frame.catch(() => undefined);
    kept.set(importCall, frame);
  }
  return frame;
}
