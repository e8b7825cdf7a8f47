// WebGL's part of the C++ tables.
import { type Api, capitalised } from '../operations';
import { constants, readWebGlSchema } from './read-idl';
import { steps } from './table';

const schema = readWebGlSchema();
const stored = schema.methods.filter(({ role }) => !['inert', 'shader', 'unsupported'].includes(role));
const isCreation = (name: string): boolean => name.startsWith('create');

export const webGlApi: Api = {
  prefix: 'gl',
  methods: [...stored.map((method) => method.stored), ...`${steps.create} ${steps.step}`.split(' ')].map((name) => {
    if (isCreation(name)) return { name, role: 'create', returns: 'WebGLObject' };
    return { name, role: steps.step.split(' ').includes(name) ? 'step' : 'queue' };
  }),
};

const lines = (rows: string[]): string => [...new Set(rows)].map((row) => `${row}\n`).join('');

export const webGlTables: Record<string, string> = {
  constants: lines(
    Object.entries(constants).map(([name, value]) => `FRAMESCOPE_GL_CONSTANT(GL_${name}, ${value >>> 0}U)`),
  ),
  draws: lines(stored.filter(({ role }) => role === 'draw').map((method) => `Op::gl${capitalised(method.stored)},`)),
  arguments: lines(stored.map((method) => `{Op::gl${capitalised(method.stored)}, "${method.argumentNames}"},`)),
  formats: lines(
    schema.formats.map((format) => {
      const sizes = [format.blockWidth, format.blockHeight, format.blockBytes, format.channels].join(', ');
      const flags = [format.srgb, format.depth, format.stencil].join(', ');
      const shown = `{"${format.name}", ${sizes}, ChannelType::${capitalised(format.channelType)}, ${flags}}`;
      const codes = [format.code, format.format, format.type, format.sized].join(', ');
      return `{${shown}, ${codes}, Stored::${capitalised(format.stored)}},`;
    }),
  ),
};
