// Runs `framescope view`, and drives its page as a user would.
import assert from 'node:assert/strict';
import { start, until } from './run.mjs';
import { assertFitsSchema } from './schema.mjs';

const patience = Number(process.env.FRAMESCOPE_TEST_PATIENCE_MS ?? 90_000);

/** Gives {url, port, token, child, output, stop}. */
export async function startView(file, args = [], options = {}) {
  const view = start(['view', file, '--no-open', '--json', ...args], { timeout: 600_000, ...options });
  await until(() => view.output.stdout.includes('\n') || view.child.exitCode !== null, 120_000);
  assert.ok(view.output.stdout, view.output.stderr);
  const stop = () => view.child.kill('SIGINT') && view.done;
  return { ...view, ...JSON.parse(view.output.stdout), stop };
}

/** A tab on `url`, which is a viewer's or a report's. `problems` collects the page's errors and dialogs. */
export async function openViewer(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(patience);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('dialog', (dialog) => problems.push(dialog.message()));
  page.on('console', (message) => /^Failed to load/.test(message.text()) || problems.push(message.text()));
  page.on('response', async (response) => {
    if (response.status() !== 200 || response.headers()['content-type'] !== 'application/json') return;
    // The body is gone if the page has moved on.
    const answer = await response.json().catch(() => undefined);
    if (answer) assertFitsSchema('Routes', new URL(response.url()).pathname.slice(1), answer);
  });

  const texts = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((each) => each.replace(/\s+/g, ' ').trim());
  const text = async (selector) => (await texts(selector)).join('\n');
  return {
    page,
    problems,
    texts,
    text,
    async go(hash) {
      await page.goto('about:blank');
      await page.goto(`${url}#${hash}`);
    },
    press: (name, within = 'body') => page.locator(within).getByRole('button', { name, exact: true }).first().click(),
    /** Waits until what `selector` shows matches, and gives that text. */
    async expect(selector, pattern) {
      let shown;
      await until(async () => pattern.test((shown = await text(selector))), patience).catch(() => undefined);
      assert.match(shown, pattern);
      return shown;
    },
    /** Moves the pointer to the middle of a texel of the texture that is shown. */
    async pointAt(x, y) {
      const canvas = page.locator('.stage:not([aria-busy=true]) canvas').first();
      const [box, width] = [await canvas.boundingBox(), await canvas.evaluate((element) => element.width)];
      await page.mouse.move(box.x + ((x + 0.5) * box.width) / width, box.y + ((y + 0.5) * box.width) / width);
    },
    /** The colour of one texel on screen: of the texture, or with `layer` 1 of its overlay. */
    async colourAt(x, y, layer = 0) {
      const read = (canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data];
      return page.locator('.stage:not([aria-busy=true]) canvas').nth(layer).evaluate(read, [x, y]);
    },
    /** With FRAMESCOPE_SCREENSHOTS set to a folder, saves the page there in both themes. */
    async keepScreenshots(name) {
      for (const colorScheme of process.env.FRAMESCOPE_SCREENSHOTS ? ['dark', 'light'] : []) {
        await page.emulateMedia({ colorScheme });
        await page.waitForTimeout(200);
        await page.screenshot({ path: `${process.env.FRAMESCOPE_SCREENSHOTS}/${name}-${colorScheme}.png` });
      }
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
      return file.path();
    },
  };
}

export const region = (name) => `section[aria-label="${name}"]`;
export const pointerValue = '[aria-label="Value under the pointer"]:not([aria-busy=true])';
