// Writes seeds for fuzz/capture_fuzzer.cpp from captures: `fuzz-seeds.ts FOLDER CAPTURE...`.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const [folder = '.', ...captures] = process.argv.slice(2);
const tags = ['CALL', 'SIZE', 'DATA', 'META'];

for (const path of captures) {
  const file = readFileSync(path);
  const parts = [Buffer.of(0)];
  for (let offset = 12; offset < file.length;) {
    const [tag, end] = [
      tags.indexOf(file.toString('latin1', offset, offset + 4)),
      offset + 24 + file.readUInt32LE(offset + 4),
    ];
    const raw = execFileSync('zstd', ['-d'], { input: file.subarray(offset + 24, end), maxBuffer: Infinity }).subarray(
      0,
      0xffff,
    );
    if (tag >= 0) parts.push(Buffer.of(tag, raw.length & 0xff, raw.length >> 8), Buffer.from(raw));
    offset = end;
  }
  writeFileSync(join(folder, `${basename(path)}.chunks`), Buffer.concat(parts));
  writeFileSync(join(folder, basename(path)), file);
}
