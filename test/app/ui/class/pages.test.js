// The real server and pages in Chromium, in front of a staged class.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import ava from 'ava';
import { changeAccess } from '../../../../dist/teaching/class/access.js';
import { launchBrowser } from '../../../helpers/browser.js';
import { until } from '../../../helpers/class-client.js';
import { openClassPage } from '../../../helpers/class-pages.js';
import { lacking, unless } from '../../../helpers/host.js';
import { stagedClass } from '../../../helpers/staged-class.js';

const test = unless(ava.serial, lacking('chromium'));
const [PROJECTOR, TABLET] = [
  { width: 1280, height: 720 },
  { width: 768, height: 1024 },
];
const MARKUP = '<img src=x onerror=alert(1)>';

let browser;
ava.after.always(() => browser?.close());

async function open(t, ...args) {
  browser ??= await launchBrowser();
  const ui = await openClassPage(browser, ...args);
  t.teardown(() => ui.page.close());
  return ui;
}

async function checkScreen(t, ui, name) {
  await ui.photograph(`class-${name}`);
  t.deepEqual(await ui.accessibilityViolations(), [], name);
  const overflow = ({ scrollWidth, clientWidth } = document.documentElement) => scrollWidth - clientWidth;
  t.is(await ui.page.evaluate(overflow), 0, `${name} is wider than the screen`);
}

for (const [size, viewport] of Object.entries({ projector: PROJECTOR, tablet: TABLET })) {
  test(`every job works with the keyboard on a ${size}`, async (t) => {
    const room = await (await stagedClass(t, [MARKUP, 'Student Two'])).serve();
    const options = { hasTouch: viewport === TABLET };
    const student = await open(t, room.url.href, viewport, options);
    const teacher = await open(t, `${room.url}#${room.teacher}`, viewport, options);
    await student.page.locator('#code').pressSequentially('AAAA\n');
    await student.shows('#refusal', 'wrong');
    await checkScreen(t, student, `${size}-join`);
    student.problems.length = 0;
    await student.page.fill('#code', room.codes[0].toLowerCase());
    await student.byKeyboard('#join button');
    await student.shows('#who', MARKUP);

    await teacher.shows('#row-seat-01', MARKUP);
    t.is(teacher.page.url(), room.url.href, 'the address bar has no code');
    await teacher.page.selectOption('#exercise', 'out-of-the-pod');
    await teacher.byKeyboard('#read');
    await student.shows('#lesson', 'Try these commands');
    await teacher.byKeyboard('#start');
    await student.byKeyboard('#tab-w1');
    await student.onScreen('w1', 'seat-01$');
    await student.page.keyboard.type(`${MARKUP}\t`);
    await student.byKeyboard('#hint', 'Shift+Tab');
    await student.shows('#hints li');
    await student.byKeyboard('#grade', 'Shift+Tab');
    await student.shows('#status', 'Not repaired yet');
    t.is(room.nodes[0].typed, `${MARKUP}\t`);

    await teacher.shows('#row-seat-01', /1 hint\s+not yet/);
    t.notRegex(await teacher.page.innerText('body'), /ip-forward|[0-9A-Z]{4}-[0-9A-Z]{4}/, 'safe on a projector');
    await checkScreen(t, teacher, `${size}-teacher`);
    await teacher.byKeyboard('#watch-seat-01');
    await teacher.onScreen('w1', MARKUP);
    await student.shows('#watched', 'Your teacher is watching');
    await checkScreen(t, teacher, `${size}-watch`);
    await checkScreen(t, student, `${size}-student`);
    await teacher.page.keyboard.press('Escape');
    await student.lacks('#watched', 'watching');

    room.isRepaired = true;
    await student.page.keyboard.press('Enter');
    await student.shows('#status', 'Repaired.');
    await teacher.byKeyboard('#reset-seat-02');
    await teacher.shows('#row-seat-02', 'working');
    const download = teacher.page.waitForEvent('download');
    await teacher.byKeyboard('#grades', 'Shift+Tab');
    t.regex(await text(await (await download).createReadStream()), /"s1",.*"repaired"/);
    await teacher.byKeyboard('#links', 'Shift+Tab');
    await teacher.shows('#cards', room.codes[1]);
    await checkScreen(t, teacher, `${size}-links`);
    await teacher.page.emulateMedia({ media: 'print' });
    await teacher.lacks('#seats');

    t.deepEqual([student.problems, teacher.problems, student.asked], [[], [], []]);
    t.is(teacher.asked.length, 3);
  });
}

/** A network that can lose every packet, and tell neither side. */
async function wifiTo(t, port) {
  const sockets = [];
  const wifi = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    sockets.push(near, far);
    near
      .on('error', () => {})
      .pipe(far.on('error', () => near.destroy()))
      .pipe(near);
  }).listen(0, '127.0.0.1');
  await once(wifi, 'listening');
  t.teardown(() => [wifi.close(), sockets.map((socket) => socket.destroy())]);
  return { url: `http://127.0.0.1:${wifi.address().port}/`, drop: () => sockets.map((socket) => socket.unpipe()) };
}

test('a terminal survives a reload and a dropped network, and a revoked link leaves the page', async (t) => {
  const room = await (await stagedClass(t, ['Student One'])).serve();
  const [node, wifi] = [room.nodes[0], await wifiTo(t, room.port)];
  const student = await open(t, `${wifi.url}#${room.codes[0]}`, TABLET, { hasTouch: true });
  await student.onScreen('cp1', 'seat-01$');
  await student.click('#control');
  await student.page.keyboard.type('cone');
  await student.click('[data-key=Up]');
  // A program asks the terminal what it is, and gets one answer.
  node.shells[0].write('\x1b[c');
  await until(() => node.typed === '\x03one\x1b[A\x1b[?1;2c');
  node.typed = '';

  await student.page.reload();
  await student.onScreen('cp1', 'one');
  wifi.drop();
  node.shells[0].write('\r\nmeanwhile ');
  await student.onScreen('cp1', 'meanwhile');
  await student.click('#tab-cp1');
  await student.page.keyboard.type('two');
  await student.onScreen('cp1', 'meanwhile two');
  t.deepEqual([node.typed, node.shells.length], ['two', 1]);
  t.is((await student.page.innerText('.xterm-rows')).match(/one/g).length, 1);

  await changeAccess(room.seating.seats, (access) => delete access.seats['seat-01']);
  await student.shows('#refusal', 'revoked');
});
