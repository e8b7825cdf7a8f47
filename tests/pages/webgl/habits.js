// One tile for each habit, drawn in every frame from what was set up long before. `?version=1` takes WebGL 1. A page that
// sees anything change between its frames turns all black.
import { addCanvas, loop } from '../kit.js';
import { contentHabits } from './contents.js';
import { bindCorners, contextOf, cover, program, version } from './kit.js';
import { stateHabits } from './state.js';
import { uploadHabits } from './uploads.js';

const TILE = 8;
const gl = contextOf(addCanvas(16 * TILE, 8 * TILE), { stencil: true, alpha: false });
const corners = bindCorners(gl);
const shown = program(gl, 'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, uv); }');

const tiles = [];
const kit = {
  gl,
  corners,
  /** `setUp` gives the function that draws the tile, which gets one that binds the canvas at the tile. */
  async add(name, setUp, versions = [1, 2]) {
    if (!versions.includes(version)) return;
    gl.viewport(0, 0, TILE, TILE);
    tiles.push({ name, draw: await setUp() });
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    if (gl.getError()) throw new Error(`${name} could not be set up`);
  },
  show(texture, by = shown, target = gl.TEXTURE_2D) {
    gl.useProgram(by);
    gl.bindTexture(target, texture);
    cover(gl);
  },
};
for (const addHabits of [stateHabits, contentHabits, uploadHabits]) await addHabits(kit);
globalThis.tileNames = tiles.map(({ name }) => name);

/** The objects that are bound, and all other state that a plain question gives. */
function observed() {
  const names = Object.keys(Object.getPrototypeOf(gl)).filter((name) =>
    /_BINDING(_2D|_CUBE_MAP)?$|^(UN)?PACK_|^STENCIL_.*(FUNC|MASK|REF|FAIL)$|^BLEND_(SRC|DST|EQUATION_)|WRITEMASK$/.test(
      name,
    ),
  );
  const asked = [
    ...names.filter((name) => !name.includes('VERTEX_ATTRIB') && name !== 'UNIFORM_BLOCK_BINDING'),
    'VIEWPORT',
    'CURRENT_PROGRAM',
    'ACTIVE_TEXTURE',
  ];
  const flags = ['BLEND', 'DEPTH_TEST', 'DITHER', 'STENCIL_TEST', 'SCISSOR_TEST'].map((name) => gl.isEnabled(gl[name]));
  const values = asked.map((name) => gl.getParameter(gl[name]));
  return [...flags, ...values.flatMap((value) => (value?.length ? [...value] : [value]))];
}

let [left, noticed] = [undefined, false];
// A failing call, whose error the page collects only in its next frame.
const fail = () => gl.enable(0x1234);
await loop((frame) => {
  if (left) noticed ||= gl.getError() !== gl.INVALID_ENUM || gl.getError() !== gl.NO_ERROR;
  if (left) noticed ||= observed().some((value, index) => value !== left[index]);
  for (const [index, { draw }] of tiles.entries()) {
    const toCanvas = () => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport((index % 16) * TILE, (7 - (index >> 4)) * TILE, TILE, TILE);
    };
    toCanvas();
    draw(toCanvas, frame);
  }
  noticed ||= gl.getError() !== gl.NO_ERROR;
  if (noticed) gl.clear(gl.COLOR_BUFFER_BIT);
  left = observed();
  fail();
});
