// `lab class serve` in Chromium, in front of two real seats.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { launchBrowser } from '../helpers/browser.js';
import { serveClass, statusOnEveryRoute } from '../helpers/class-client.js';
import { openClassPage } from '../helpers/class-pages.js';
import { containerLab } from '../helpers/cluster.js';
import { lacking, noClusters, unless } from '../helpers/host.js';

const test = unless(ava, noClusters, lacking('chromium'));
const REPAIR = [
  'sudo systemctl disable --now hardening',
  'sudo rm /etc/systemd/system/hardening.service /etc/sysctl.d/99-zz-*',
  'sudo sysctl -w net.ipv4.ip_forward=1',
].join('; ');
const lab = containerLab();
let [server, browser, teacher, students] = [];

ava.after.always(async () => {
  await browser?.close();
  await server?.kill();
  await lab.destroyAll();
});

async function open(link) {
  const ui = await openClassPage(browser, link);
  ui.page.setDefaultTimeout(6 * 60_000);
  return ui;
}

async function type(student, node, command, output) {
  await student.click(`#tab-${node}`);
  await student.onScreen(node, `lab@${node}`);
  await student.lacks(`#terminal-${node} [role=status]`, /\S/);
  await student.page.keyboard.type(`${command}\n`);
  await student.onScreen(node, output);
}

async function repairAndGrade(student) {
  await type(student, 'w1', REPAIR, 'net.ipv4.ip_forward = 1');
  await student.click('#grade:not([aria-disabled])');
  await student.shows('#status', 'Grading');
}

test('the teacher starts an exercise for two students', async (t) => {
  await writeFile(path.join(lab.folder, 'roster.csv'), 'id,name\ns1,Student 1\ns2,Student 2\n');
  await writeFile(path.join(lab.folder, 'pair.yaml'), 'cni: vxlan\nworkers: 1\n');
  const created = await lab.json(['class', 'up', 'roster.csv', '--lab', 'pair.yaml', '--students-get-root']);
  t.like(created, { exitCode: 0 }, JSON.stringify(created));
  [server, browser] = [await serveClass(lab), await launchBrowser()];
  teacher = await open(server.teacher);
  students = await Promise.all(server.seats.map(({ link }) => open(link)));

  await teacher.shows('#row-seat-02', 'Student 2');
  await teacher.page.selectOption('#exercise', 'out-of-the-pod');
  await teacher.click('#start');
  for (const student of students) {
    await student.shows('#grade:not([aria-disabled])');
    t.notRegex(await student.page.content(), /ip-forward-off|hardening/);
  }
  await students[0].click('#grade');
  await students[0].shows('#status', 'Not repaired yet');
});

test("one student's link is refused on every route of the other's seat and of the teacher", async (t) => {
  const statuses = await statusOnEveryRoute(server.url, server.seats[0].code, 'seat-02');
  t.deepEqual([...new Set(Object.values(statuses))], [403]);
});

test('the teacher watches a student, who sees that, and then resets the seat', async (t) => {
  await type(students[1], 'cp1', 'touch mine; echo made-$((6 * 7))', 'made-42');
  await teacher.click('#watch-seat-02');
  await teacher.onScreen('cp1', 'made-42');
  await students[1].shows('#watched', 'Your teacher is watching');
  await teacher.click('#stop-watching');
  await teacher.click('#reset-seat-02');
  await students[1].lacks('#grade:not([aria-disabled])');
  await students[1].shows('#grade:not([aria-disabled])');
  await type(students[1], 'cp1', 'ls mine', 'No such file');
  t.is(teacher.asked.length, 2);
});

test('the server is killed during a grade, and nothing is lost', async (t) => {
  await students[0].click('#hint');
  await students[0].shows('#hints li');
  await repairAndGrade(students[0]);
  await server.kill();
  server = await serveClass(lab, new URL(server.url).port);

  await students[0].shows('#status', 'Repaired.');
  await repairAndGrade(students[1]);
  await students[1].shows('#status', 'Repaired.');
  await teacher.shows('#row-seat-01', '1 hint');
  t.like(await lab.json(['class', 'report']), { students: [{ repaired: 1 }, { repaired: 1 }] });
  await teacher.photograph('class-real-teacher');
  await students[0].photograph('class-real-student');
});
