// Writes the columns that each character takes on a terminal, as runs of code points, for src/base/text_width.cpp.
import { join } from 'node:path';
import { eastAsianWidth } from 'get-east-asian-width';
import { writeIfChanged } from './files';

const LAST_CODE_POINT = 0x10ffff;
const takesNoColumn = /[\p{Mark}\p{Control}\p{Format}]/u;
const columnsOf = (code: number): number => (takesNoColumn.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code));

let runs = '';
for (let code = 0, columns = 0; code <= LAST_CODE_POINT; code++) {
  const next = code < LAST_CODE_POINT ? columnsOf(code + 1) : -1;
  if (next !== columns) runs += `{0x${code.toString(16)}, ${columns}},\n`;
  columns = next;
}
writeIfChanged(join(process.argv[2] ?? 'build', 'generated', 'character_widths.inc'), runs);
