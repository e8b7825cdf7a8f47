// Textures made from formulas, so that the page fetches nothing.
import {
  Color,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SRGBColorSpace,
} from 'three/webgpu';

const size = 256;

function paint(name: string, colorAt: (u: number, v: number) => Color): DataTexture {
  const pixels = new Uint8Array(size * size * 4);
  const view = new DataView(pixels.buffer);
  for (let i = 0; i < size * size; i++) {
    view.setUint32(i * 4, colorAt((i % size) / size, Math.floor(i / size) / size).getHex() * 256 + 255);
  }
  const texture = new DataTexture(pixels, size, size);
  texture.name = name;
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

/** Between -1 and 1, and seamless across the texture's edges. */
function swirl(u: number, v: number): number {
  const [x, y] = [u * 2 * Math.PI, v * 2 * Math.PI];
  return Math.sin(2 * x + y + 2 * Math.sin(3 * y + Math.sin(2 * x)) + 0.4 * Math.sin(7 * x + 5 * y));
}

export function floorTiles(): DataTexture {
  return paint('floor tiles', (u, v) => {
    if ((u * 2) % 1 < 0.03 || (v * 2) % 1 < 0.03) return new Color(0x1c2030);
    return new Color(u < 0.5 === v < 0.5 ? 0x66708c : 0x4a526b).multiplyScalar(1 + 0.08 * swirl(u, v));
  });
}

export function marble(): DataTexture {
  return paint('marble', (u, v) => new Color(0x8b8794).lerp(new Color(0xeee6d8), Math.abs(swirl(u, v)) ** 0.4));
}

export function lacquer(): DataTexture {
  return paint('lacquer', (u, v) => new Color(0xb3122e).lerp(new Color(0xff9a2e), Math.max(0, swirl(u * 4, v)) ** 2));
}
