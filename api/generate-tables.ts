// Writes the C++ tables of calls and texture formats, and the schema as JSON for the tests.
import { join } from 'node:path';
import { writeIfChanged } from '../tools/files';
import { readSchema } from './read-idl';
import { roles } from './table';

const folder = join(process.argv[2] ?? 'build', 'generated');
const schema = readSchema();
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

const stored = schema.methods.filter(({ role }) => ['create', 'encode', 'queue'].includes(role));
const steps = roles.step.split(' ').map((name) => ({ name, role: 'step', returns: undefined }));
// Methods of one name, such as setPipeline, are one operation; the object that is called tells them apart.
const operations = new Map([...stored, ...steps].map((method) => [method.name, method]));

writeIfChanged(
  join(folder, 'webgpu_ops.inc'),
  [...operations.values()]
    .map(({ name, role, returns }) => `FRAMESCOPE_OP(${name}, ${capitalised(role)}, ${returns !== undefined})\n`)
    .join(''),
);

writeIfChanged(
  join(folder, 'webgpu_formats.inc'),
  Object.entries(schema.formats)
    .map(([name, format]) => {
      const sizes = [format.blockWidth, format.blockHeight, format.blockBytes, format.channels].join(', ');
      const flags = [format.srgb, format.depth, format.stencil].join(', ');
      return `{"${name}", ${sizes}, ChannelType::${capitalised(format.type)}, ${flags}},\n`;
    })
    .join(''),
);

writeIfChanged(join(folder, 'webgpu-schema.json'), JSON.stringify(schema));
