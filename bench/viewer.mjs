// How long the viewer takes to answer, from the user's input to the painted frame that shows the right content. Replay
// is left out: each part starts once the GPU is done. Run `./dev build`, then `node bench/viewer.mjs [draws] [buffer]`.
import { capture } from '../tests/support/captures.mjs';
import { launchBrowser, page as testPage } from '../tests/support/run.mjs';
import { openViewer, region, startView } from '../tests/support/viewer.mjs';

const repeats = 21;
const browser = await launchBrowser(['--disable-gpu']);

/** `act` gives the text that `selector` has to hold when the viewer has answered. */
async function report(name, { page }, selector, act) {
  const times = [];
  for (let round = 0; round < repeats; round++) {
    const start = performance.now();
    const shown = ([within, wanted]) => document.querySelector(within)?.textContent.includes(wanted);
    await page.waitForFunction(shown, [selector, await act(round)]);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${times[repeats >> 1].toFixed(0)} ms, longest ${times.at(-1).toFixed(0)} ms`);
}

async function withViewer(query, body) {
  const { file } = await capture(`${testPage('crowded.html')}?${query}`, '--frame', 1);
  const start = performance.now();
  const since = () => `${((performance.now() - start) / 1000).toFixed(1)} s`;
  const view = await startView(file);
  try {
    const ui = await openViewer(browser, view.url);
    await ui.go('');
    await ui.page.waitForSelector('main');
    const opened = since();
    await ui.page.waitForSelector('text=95% interval', { timeout: 600_000 });
    console.log(`${query}: open after ${opened}, timed after ${since()}`);
    await body(ui);
  } finally {
    await view.stop();
  }
}

async function manyDraws(ui) {
  const { keyboard } = ui.page;
  // The first draw is event 4, and each one's uniforms are 256 bytes after the last one's.
  const select = async (round) => {
    await keyboard.press(round % 2 ? 'Home' : 'End');
    return round % 2 ? 1 : 50_003;
  };
  await ui.press('Events');
  await report('select, with details', ui, 'aside', async (round) => `#${await select(round)}`);
  await ui.press('Pipeline');
  await report('select, with pipeline state', ui, '.pipeline', async (round) => {
    const event = 4 + ((round * 7919 + 1) % 50_000);
    await ui.page.evaluate((id) => void (location.hash = `panel=pipeline&event=${id}`), event);
    return `from byte ${((event - 4) * 256).toLocaleString('en')}`;
  });
  await ui.press('Buffers');
  await keyboard.press('End');
  await report('select, with its uniforms', ui, '.buffer-table', async (round) => {
    await keyboard.press('ArrowUp');
    return ((49_998 - round) * 256).toLocaleString('en');
  });
  await report('search', ui, '[role=tree]', async (round) => {
    await ui.page.fill('input[type=search]', `#${30_000 + round}`);
    return String(30_000 + round);
  });
}

async function largeBuffer(ui) {
  const rows = (256 << 20) / 16;
  await ui.go('panel=buffers&event=2');
  await ui.expect(region('bodies'), /16,777,216 rows/);
  await report('drag the scroll bar of 256 MiB', ui, '.buffer-table tbody', async (round) => {
    const drag = (table, share) => {
      table.scrollTop = share * (table.scrollHeight - table.clientHeight);
      return table.scrollTop / (table.scrollHeight - table.clientHeight);
    };
    const share = await ui.page.$eval('.buffer-table', drag, ((round + 1) * 0.381966) % 1);
    // A row a little below the top, wherever the table's last screenful starts.
    return `bodies[${Math.round(share * (rows - 18)) + 8}]`;
  });
  await ui.page.locator('.buffer-table').press('Home');
  await ui.page.hover('.buffer-table');
  await report('turn the wheel there', ui, '.buffer-table tbody', async (round) => {
    await ui.page.mouse.wheel(0, 2400);
    return `bodies[${100 * (round + 1)}]`;
  });
}

const wanted = (part) => process.argv.length === 2 || process.argv.includes(part);
if (wanted('draws')) await withViewer('draws=50000', manyDraws);
if (wanted('buffer')) await withViewer('mib=256', largeBuffer);
await browser.close();
