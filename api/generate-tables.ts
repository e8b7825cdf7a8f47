// Writes the C++ tables of calls and texture formats, the descriptors' classes, and the schema as JSON for the tests.
import { join } from 'node:path';
import { writeIfChanged } from '../tools/files';
import { descriptorClasses } from './descriptors';
import { capitalised, isStored, operationTable } from './operations';
import { readSchema } from './read-idl';
import { webGlApi, webGlTables } from './webgl/tables';

const folder = join(process.argv[2] ?? 'build', 'generated');
const schema = readSchema();

writeIfChanged(join(folder, 'ops.inc'), operationTable([schema, webGlApi]));
for (const [part, text] of Object.entries(webGlTables)) writeIfChanged(join(folder, `webgl_${part}.inc`), text);

// An external image is stored with the arguments of writeTexture.
const stored = schema.methods.filter((method) => isStored(method) && method.name !== 'copyExternalImageToTexture');
for (const [part, text] of Object.entries(descriptorClasses(stored.map(({ name }) => name))))
  writeIfChanged(join(folder, `webgpu_${part}.inc`), text);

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
