// The real server and page in Chromium, in front of a staged lab.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import ava from 'ava';
import { NOTHING_READ } from '../../../dist/app/ui/reading.js';
import { servePage } from '../../../dist/app/ui/server.js';
import { hostLacks } from '../../../dist/util/errors.js';
import { launchBrowser, openPage } from '../../helpers/browser.js';
import { lacking, unless } from '../../helpers/host.js';
import { deferred, EXERCISE, NO_FAULT, readingsOf, recorded, stagedLab } from '../../helpers/staged-lab.js';

const test = unless(ava.serial, lacking('chromium'));
const { healthy, broken, halted } = readingsOf();
const PHONE = { width: 390, height: 844 };
// The smallest text that is readable on each screen, in pixels.
const SCREENS = [
  [PHONE, 14],
  [{ width: 1280, height: 720 }, 14],
  [{ width: 1920, height: 1080 }, 21],
];

let browser;
ava.after.always(() => browser?.close());

async function open(t, reading, { viewport, through = (url) => url } = {}) {
  const lab = stagedLab(reading);
  const { server, url } = await servePage({ title: 'vxlan-3node', ...lab });
  browser ??= await launchBrowser();
  const ui = await openPage(browser, await through(url), viewport);
  t.teardown(async () => {
    await ui.page.close();
    server.close().closeAllConnections();
  });
  await ui.shows('#picture svg');
  return { lab, server, ...ui };
}

/** Runs in the page. */
function measure() {
  const screen = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const boxOf = (element) => element.getBoundingClientRect();
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const texts = all('body *').filter(hasText);
  const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
  const inBoxes = all('[data-kind] text');
  const marks = all('#last-seen, #last-seen ~ circle').map(boxOf);
  return {
    smallestText: Math.min(...texts.map(sizeOf)),
    matrixEnd: boxOf(document.querySelector('#matrix table')).bottom,
    pictureEnd: boxOf(document.getElementById('picture')).bottom,
    lastSeenEnd: Math.max(0, ...all('.hops .fail').map((row) => boxOf(row).bottom)),
    faults: [
      ...texts.filter((text) => boxOf(text).left < 0 || boxOf(text).right > screen.clientWidth),
      ...inBoxes.filter((text) => boxOf(text).right > boxOf(text.parentNode.querySelector('rect')).right),
      ...all('[data-kind] tspan').filter((name) => marks.some((mark) => overlap(mark, boxOf(name)))),
    ].map(({ textContent }) => textContent),
  };
}

for (const [nodes, yaml] of [
  [1, 'workers: 0'],
  [3, ''],
  [5, 'workers: 4'],
]) {
  for (const [viewport, smallestText] of SCREENS) {
    test(`a lab of ${nodes} is readable at ${viewport.width} x ${viewport.height}`, async (t) => {
      const readings = readingsOf(yaml);
      const ui = await open(t, readings.healthy, { viewport });
      const check = async (state) => {
        await ui.page.evaluate(() => scrollTo(0, 0));
        await ui.photograph(`${nodes}-${viewport.width}-${state}`, { fullPage: true });
        const seen = await ui.page.evaluate(measure);
        t.deepEqual(seen.faults, [], `${state}: text is off the screen, out of its box, or covered`);
        t.true(seen.smallestText >= smallestText, `${state}: text of ${seen.smallestText} px`);
        t.true(seen.matrixEnd <= viewport.height, `${state}: the matrix is on the first screen`);
        if (viewport !== PHONE) t.true(seen.pictureEnd <= viewport.height, `${state}: so is the picture`);
        t.true(seen.lastSeenEnd <= viewport.height, `${state}: so is the last hop`);
        if (nodes === 3) t.deepEqual(await ui.accessibilityViolations(), []);
      };
      await check('healthy');
      const matrix = ui.page.locator('#matrix table');
      const place = await matrix.boundingBox();

      await ui.lab.change(readings.broken);
      ui.lab.actions.trace = async () => recorded.lostAtNic;
      await ui.click(nodes === 1 ? '#cell-cp1-cp1' : '#cell-w1-w2');
      await ui.click('#diagnose');
      await ui.shows('#trace', 'last seen');
      await ui.shows('#findings', 'wrong NIC');
      await check('broken');
      t.true(Math.abs((await matrix.boundingBox()).y - place.y) < 8, 'the matrix stays under the pointer');

      await ui.lab.change(readings.halted);
      await ui.shows('#notice', 'halted');
      await check('halted');
      t.deepEqual(ui.problems, []);
    });
  }
}

test('the picture wraps when the window gets narrow, and the trace stays', async (t) => {
  const { page, click, shows } = await open(t, healthy);
  await click('#cell-w1-w2');
  await shows('#path');
  await page.setViewportSize(PHONE);
  await shows('.wrapped #path');
  t.true((await page.evaluate(measure)).smallestText >= 14);
});

test('an old trace leaves the picture, and old results are folded away', async (t) => {
  const ui = await open(t, broken);
  await ui.click('#cell-w1-w2');
  await ui.click('#diagnose');
  await ui.shows('#last-seen');
  await ui.shows('#findings h3');
  await ui.lab.change({ ...broken, settings: 'other' });
  await ui.shows('#findings', 'Out of date');
  t.notRegex(await ui.page.innerText('main'), /last seen|wrong NIC/);
  await ui.click('#show-old-findings');
  await ui.click('#show-old-trace');
  await ui.shows('#findings .old h3', 'wrong NIC');
  await ui.photograph('old');
  t.deepEqual(await ui.accessibilityViolations(), []);
});

test('a trace names and marks its cell, and a slower one does not replace it', async (t) => {
  const { lab, page, click, shows } = await open(t, broken);
  const slow = deferred();
  lab.actions.trace = async ({ to }) => (to === 'w2' ? slow.promise : recorded.connected);
  await click('#cell-w1-w2');
  await shows('#trace', 'Following a packet');
  await click('#cell-w1-w1');
  await shows('#trace', 'The connection was made');
  slow.resolve(recorded.loop);
  await click('#hint');
  await shows('#exercise', 'default route');
  t.regex(await page.innerText('#trace'), /^Trace from w1 to w1 .*\s+The connection was made/);
  t.is(await page.getAttribute('[aria-current=true]', 'id'), 'cell-w1-w1');
});

test('the page says why nothing is green', async (t) => {
  const { lab, page, shows } = await open(t, healthy);
  for (const [reading, notice] of [
    [{ ...halted, command: 'halt' }, 'The lab is halting.'],
    [halted, 'The lab is halted'],
    [{ ...halted, command: 'up' }, 'The lab is starting.'],
    [{ ...healthy, apiAnswers: false, matrix: {} }, 'The API server does not answer.'],
    [{ ...NOTHING_READ, error: 'Cannot connect to libvirtd.' }, 'Cannot read the lab. Cannot connect to libvirtd.'],
    [{ ...NOTHING_READ, power: 'destroyed' }, 'The lab was destroyed.'],
  ]) {
    await lab.change(reading);
    await shows('#notice', notice);
    t.regex(await page.innerText('#matrix'), /^Pod to pod: unknown[^✓✗]*$/);
  }
});

test('a diagnosis that could not read a node does not say that there is no fault', async (t) => {
  const { lab, page, click, shows } = await open(t, healthy);
  lab.actions.diagnose = async () => ({ ...NO_FAULT, unseen: [{ source: 'w2', text: 'no answer' }] });
  await click('#diagnose');
  await shows('#findings', 'w2: no answer');
  t.notRegex(await page.innerText('#findings'), /no fault/i);
});

test('a silent server turns every cell to unknown, until it answers again', async (t) => {
  // A connection that stays open and carries nothing, as a suspended server or a dead SSH tunnel leaves it.
  let isSilent = false;
  const through = async (url) => {
    const { port } = new URL(url);
    const relay = createServer((near) => {
      const far = connect(port, '127.0.0.1').on('data', (data) => isSilent || near.write(data));
      for (const socket of [near, far]) socket.on('error', () => {}).on('close', () => near.destroy() && far.destroy());
      near.pipe(far);
    }).listen(0, '127.0.0.1');
    t.teardown(() => relay.close());
    await once(relay, 'listening');
    return url.replace(`:${port}/`, `:${relay.address().port}/`);
  };
  const ui = await open(t, { ...healthy, exercise: { ...EXERCISE, repairedAt: 1 } }, { through });
  await ui.click('#cell-w1-w2');
  await ui.shows('#path');
  isSilent = true;
  await ui.shows('#notice', 'no longer live');
  t.notRegex(await ui.page.innerText('main'), /✓|connection was made/);
  await ui.photograph('silent');
  t.deepEqual(await ui.accessibilityViolations(), []);
  isSilent = false;
  await ui.shows('#matrix', '9 of 9 work');
  t.is(await ui.page.innerText('#notice'), '');
});

test('the keyboard does everything, and keeps the focus', async (t) => {
  const { lab, page, shows } = await open(t, broken);
  const focused = () => page.evaluate(() => document.activeElement.id);
  const press = async (id) => {
    for (let tabs = 0; tabs < 30 && (await focused()) !== id; tabs++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  };
  for (const [id, part, text] of [
    ['cell-w1-w2', '#trace', 'last seen'],
    ['hint', '#exercise', 'No more hints'],
    ['diagnose', '#findings', 'wrong NIC'],
    ['show-fix-0', '#findings pre', 'IFACE=eth1'],
  ]) {
    await press(id);
    await shows(part, text);
    t.is(await focused(), id);
  }
  await lab.change({ ...lab.reading, settings: 'other' });
  await shows('#findings', 'Out of date');
  t.is(await focused(), 'show-old-findings');
});

test('text from nodes and scenarios stays text, and commands are formatted as code', async (t) => {
  const text = '<img src=x>&amp;"{{x}}';
  const reading = structuredClone(broken);
  reading.picture.caption = text;
  reading.picture.nodes[0].bridge = { name: text, lines: [text] };
  reading.exercise = { title: text, posts: [text], hints: [`Run \`${text}\`. A lone \` stays.`], hintsLeft: 1 };
  const { lab, page, click, shows } = await open(t, reading);
  const finding = { confidence: text, title: text, chain: [text], evidence: [{ source: text, text }], fix: text };
  lab.actions.diagnose = async () => ({ findings: [finding], unexplained: [{ text }], unseen: [{ text }] });
  lab.actions.hint = () => Promise.reject(hostLacks(text));
  const hops = [{ leg: 'request', node: text, kind: 'nic', device: text, detail: text }];
  lab.actions.trace = async () => ({
    from: text,
    to: text,
    summary: text,
    hops,
    unseen: [{ node: text, reason: text }],
  });
  for (const button of ['#cell-w1-w2', '#hint', '#diagnose']) await click(button);
  for (const part of ['#caption', '#picture', '#trace li', '#exercise .error', '#findings h3']) await shows(part, text);
  t.is(await page.locator('img').count(), 0);
  t.is(await page.textContent('#exercise code'), text);
  t.is(await page.textContent('#exercise li'), `Run ${text}. A lone \` stays.`);
});
