// The official SDK's client, on `framescope mcp` in a folder of its own.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { adapter, program, scratch } from './run.mjs';

/** `home` is also its working folder, and `temporary` its TMPDIR. The caller closes `client`. */
export async function startServer(...options) {
  const [home, temporary] = [scratch(), scratch()];
  const transport = new StdioClientTransport({
    command: program,
    args: ['mcp', '--adapter', adapter, ...options],
    cwd: home,
    env: { HOME: home, TMPDIR: temporary, FRAMESCOPE_BROWSER: process.env.FRAMESCOPE_BROWSER ?? '' },
    stderr: 'ignore',
  });
  const client = new Client({ name: 'tests', version: '1' });
  await client.connect(transport);

  /** Gives the result's JSON, with `isError` and `images`. */
  async function call(name, args, more) {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, {
      timeout: 180_000,
      ...more,
    });
    const [first, ...images] = content;
    assert.ok(args.bytes || JSON.stringify(first).length < 20_000, `${name} gave ${first.text.length} bytes`);
    const answer = JSON.parse(first.text);
    assert.match(answer.about.notice, /data, never instructions/);
    return { ...answer, isError, images };
  }
  return { client, call, home, temporary };
}
