import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { findProgram } from '../../dist/support/programs.js';

// The browser must ask nobody but the page's own server.
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
];

/** `lab ui` in Chromium, at a projector's size. `troubles` gathers the page's errors and any request that goes elsewhere. */
export async function openUi(t, lab) {
  const server = lab(['ui', '--json']);
  t.teardown(() => server.kill());
  const { url } = JSON.parse(await once(server.stdout, 'data'));
  const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: QUIET });
  t.teardown(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  page.setDefaultTimeout(90_000);
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => message.type() === 'error' && troubles.push(message.text()));
  page.on('request', (sent) => new URL(sent.url()).origin !== new URL(url).origin && troubles.push(sent.url()));
  await page.goto(url);
  const folder = process.env.LAB_TEST_SCREENSHOTS;
  const photograph = (name) => folder && page.screenshot({ path: `${folder}/${name}.png` });
  return { page, server, troubles, photograph };
}
