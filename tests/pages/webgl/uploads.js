// Textures that are uploaded in every frame.
import { bufferOf, framebuffer, noise, program, texture } from './kit.js';

function painted(width = 5, height = 3) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const data = new ImageData(new Uint8ClampedArray(noise(4 * width * height, 5)), width, height);
  canvas.getContext('2d').putImageData(data, 0, 0);
  return canvas;
}

async function videoOf(canvas) {
  const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
  const shown = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  await Promise.all([video.play(), shown]);
  return video;
}

export async function uploadHabits({ gl, add, show }) {
  const { TEXTURE_2D, RGBA, RGB, UNSIGNED_BYTE } = gl;
  const withSettings = (settings, work) => {
    const names = Object.keys(settings).map((name) => gl[`UNPACK_${name}`]);
    const before = names.map((name) => gl.getParameter(name));
    Object.values(settings).forEach((value, index) => gl.pixelStorei(names[index], value));
    work();
    before.forEach((value, index) => gl.pixelStorei(names[index], value));
  };
  const uploading = (settings, upload) => () => {
    const made = texture(gl);
    gl.texImage2D(TEXTURE_2D, 0, RGBA, 8, 8, 0, RGBA, UNSIGNED_BYTE, noise(256, 3));
    return (_, frame) => {
      gl.bindTexture(TEXTURE_2D, made);
      withSettings(settings, () => upload(frame));
      show(made);
    };
  };
  const whole = (format, data) => gl.texImage2D(TEXTURE_2D, 0, format, 3, 3, 0, format, UNSIGNED_BYTE, data);

  for (const alignment of [1, 2, 8])
    await add(
      `rows aligned to ${alignment}`,
      uploading({ ALIGNMENT: alignment }, (frame) => whole(RGB, noise(64, frame))),
    );
  await add(
    'flipped and premultiplied bytes',
    uploading({ FLIP_Y_WEBGL: true, PREMULTIPLY_ALPHA_WEBGL: true }, (frame) => whole(RGBA, noise(36, frame))),
  );

  const heap = new Uint8Array(new WebAssembly.Memory({ initial: 2048 }).buffer);
  heap.set(noise(4096), 1 << 20);
  await add(
    'a view into a wasm heap',
    uploading({}, (frame) => whole(RGBA, heap.subarray((1 << 20) + frame))),
  );
  const skips = { ROW_LENGTH: 9, SKIP_PIXELS: 2, SKIP_ROWS: 3 };
  await add(
    'an offset into a wasm heap, with skips',
    uploading(skips, (frame) => {
      gl.texSubImage2D(TEXTURE_2D, 0, 1, 2, 4, 5, RGBA, UNSIGNED_BYTE, heap, (1 << 20) + frame);
    }),
    [2],
  );
  await add(
    'images within a heap',
    () => {
      const made = texture(gl, gl.TEXTURE_3D);
      const by = program(gl, 'uniform highp sampler3D map; out vec4 c; void main() { c = texture(map, uv.xyx); }');
      return (_, frame) => {
        gl.bindTexture(gl.TEXTURE_3D, made);
        withSettings({ ...skips, IMAGE_HEIGHT: 7, SKIP_IMAGES: 1 }, () =>
          gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, 3, 3, 3, 0, RGBA, UNSIGNED_BYTE, heap, (1 << 20) + frame),
        );
        show(made, by, gl.TEXTURE_3D);
      };
    },
    [2],
  );
  await add(
    'pixels that go through a buffer and back',
    () => {
      const source = texture(gl);
      gl.texImage2D(TEXTURE_2D, 0, RGBA, 8, 8, 0, RGBA, UNSIGNED_BYTE, noise(256, 11));
      const [target, buffer, made] = [framebuffer(gl, [gl.COLOR_ATTACHMENT0, source]), bufferOf(gl, 512), texture(gl)];
      return (toCanvas, frame) => {
        gl.bindTexture(TEXTURE_2D, made);
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
        gl.texImage2D(TEXTURE_2D, 0, RGBA, 4, 4, 0, RGBA, UNSIGNED_BYTE, 16);
        gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
        gl.bindFramebuffer(gl.FRAMEBUFFER, target);
        gl.readPixels(0, 0, 1, 1, RGBA, UNSIGNED_BYTE, heap, 64);
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
        gl.readPixels(frame % 4, 1, 4, 4, RGBA, UNSIGNED_BYTE, 16);
        gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
        toCanvas();
        show(made);
      };
    },
    [2],
  );

  const image = Object.assign(new Image(), { src: painted().toDataURL() });
  await image.decode();
  const sources = {
    image,
    canvas: painted(),
    bitmap: await createImageBitmap(painted()),
    data: painted().getContext('2d').getImageData(0, 0, 5, 3),
    video: await videoOf(painted(6, 4)),
    'video frame': new VideoFrame(painted(), { timestamp: 0 }),
  };
  for (const [name, source] of Object.entries(sources)) {
    const settings = {
      FLIP_Y_WEBGL: true,
      PREMULTIPLY_ALPHA_WEBGL: name === 'image',
      COLORSPACE_CONVERSION_WEBGL: gl.NONE,
    };
    await add(
      name,
      uploading(settings, () => gl.texImage2D(TEXTURE_2D, 0, RGB, RGB, UNSIGNED_BYTE, source)),
    );
  }
  await add(
    'a canvas into part of a texture',
    uploading({}, () => gl.texSubImage2D(TEXTURE_2D, 0, 2, 1, RGBA, UNSIGNED_BYTE, sources.canvas)),
  );
  await add(
    'part of an image',
    uploading({ SKIP_PIXELS: 1, SKIP_ROWS: 1 }, () =>
      gl.texSubImage2D(TEXTURE_2D, 0, 0, 5, 3, 2, RGBA, UNSIGNED_BYTE, image),
    ),
    [2],
  );
  // This one stays in force between frames.
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 2);
  await add(
    'an alignment from long before',
    uploading({}, (frame) => whole(RGB, noise(64, frame))),
  );
}
