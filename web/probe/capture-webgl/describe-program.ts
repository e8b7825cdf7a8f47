// What WebGL reports of a linked program, and the values that its uniforms hold.
import { GL, type Gl, type GlCall } from '../../webgl/context';
import { range } from '../../webgl/state-calls';
import type { Linked } from './objects';

function activeOnes(
  gl: Gl,
  program: WebGLProgram,
  count: number,
  ask: 'getActiveAttrib' | 'getActiveUniform',
): WebGLActiveInfo[] {
  return range(gl.getProgramParameter(program, count) as number).map((index) => {
    const { name = '', type = 0, size = 1 } = gl[ask](program, index) ?? {};
    return { name, type, size };
  });
}

export function reflect(linked: Linked): void {
  const { program, context } = linked;
  const { gl } = context;
  if (linked.reflection || !gl.isProgram(program) || !gl.getProgramParameter(program, GL.LINK_STATUS)) return;
  const attributes = activeOnes(gl, program, GL.ACTIVE_ATTRIBUTES, 'getActiveAttrib')
    .filter(({ name }) => !name.startsWith('gl_'))
    .map((each) => ({ ...each, location: gl.getAttribLocation(program, each.name) }));
  const all = activeOnes(gl, program, GL.ACTIVE_UNIFORMS, 'getActiveUniform');
  const blockCount = gl.version === 2 ? (gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS) as number) : 0;
  const ofAll = (name: number): number[] =>
    blockCount > 0 ? (gl.getActiveUniforms(program, range(all.length), name) as number[]) : [];
  const [owners, offsets, arrayStrides, matrixStrides] = [
    GL.UNIFORM_BLOCK_INDEX,
    GL.UNIFORM_OFFSET,
    GL.UNIFORM_ARRAY_STRIDE,
    GL.UNIFORM_MATRIX_STRIDE,
  ].map(ofAll);
  const blocks = range(blockCount).map((block) => ({
    name: gl.getActiveUniformBlockName(program, block) ?? '',
    size: gl.getActiveUniformBlockParameter(program, block, GL.UNIFORM_BLOCK_DATA_SIZE) as number,
    members: all
      .map((each, at) => ({
        ...each,
        offset: offsets?.[at],
        arrayStride: arrayStrides?.[at],
        matrixStride: matrixStrides?.[at],
      }))
      .filter((_, at) => owners?.[at] === block),
  }));
  const uniforms = all.filter(({ name }, at) => (owners?.[at] ?? -1) < 0 && !name.startsWith('gl_'));
  linked.reflection = Object.assign({ uniforms, blocks }, { attributes });
}

/** The uniforms that are not zero, each as a list of numbers; and the bindings of the blocks. */
export function programValues({ program, context: { gl }, reflection }: Linked): { values: object; calls: GlCall[] } {
  const read = (name: string): number[] => {
    const location = gl.getUniformLocation(program, name);
    const value: unknown = location ? gl.getUniform(program, location) : 0;
    return (typeof value === 'object' && value ? [...(value as number[])] : [value]).map(Number);
  };
  const lists = (reflection?.uniforms ?? []).map(({ name, size }): [string, number[]] => [
    name,
    range(size).flatMap((index) => read(name.replace(/\[0\]$/, `[${index}]`))),
  ]);
  const calls = (reflection?.blocks ?? []).map(({ name }, index): GlCall => [
    'uniformBlockBinding',
    name,
    gl.getActiveUniformBlockParameter(program, index, GL.UNIFORM_BLOCK_BINDING),
  ]);
  return { values: lists.filter(([, list]) => list.some((value) => !Object.is(value, 0))), calls };
}
