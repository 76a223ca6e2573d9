import { once } from 'node:events';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { findProgram } from '../../dist/util/programs.js';

// Read now, because a test with a home of its own removes the variable.
const folder = process.env.LAB_TEST_SCREENSHOTS;

// The browser must ask nobody but the page's own server.
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
];

export function launchBrowser() {
  return chromium.launch({ executablePath: findProgram('chromium'), args: QUIET });
}

/** A page of one of lab's servers. `problems` gathers the page's errors and any request that goes elsewhere. */
export async function openPage(browser, url, viewport = { width: 1280, height: 720 }, options = {}) {
  const page = await browser.newPage({ viewport, ...options });
  page.setDefaultTimeout(90_000);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (sent) => new URL(sent.url()).origin !== new URL(url).origin && problems.push(sent.url()));
  await page.goto(url);
  const until = async (state, selector, text) => {
    const visible = page.locator(selector).filter({ hasText: text, visible: true });
    await visible
      .first()
      .waitFor({ state })
      .catch(async (cause) => {
        throw new Error(`${selector} ${text ?? ''} is not ${state} in:\n${await page.innerText('body')}`, { cause });
      });
  };
  return {
    page,
    problems,
    click: (selector) => page.click(selector),
    shows: (selector, text) => until('visible', selector, text),
    lacks: (selector, text) => until('hidden', selector, text),
    photograph: (name, options) => folder && page.screenshot({ path: `${folder}/${name}.png`, ...options }),
    async accessibilityViolations() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    },
  };
}

/** The real `lab ui` in Chromium, at a projector's size. */
export async function openUi(t, lab) {
  const server = lab(['ui', '--json']);
  // This also ends a suspended server.
  t.teardown(() => server.kill('SIGKILL'));
  const { url } = JSON.parse(await once(server.stdout, 'data'));
  const browser = await launchBrowser();
  t.teardown(() => browser.close());
  return { ...(await openPage(browser, url, { width: 1600, height: 900 })), signal: (name) => server.kill(name) };
}
