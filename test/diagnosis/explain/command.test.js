import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import test from 'ava';
import { labCommand } from '../../helpers/command.js';
import { lines, SERVICE_TIMEOUT } from './helpers.js';
import { TEXTS } from './noise.js';

const lab = labCommand();
const LOOP = lines('CoreDNS dies:', '', '[FATAL] plugin/loop: Loop (127.0.0.1:5353 -> :53) detected for zone "."');

function saved(name, content) {
  writeFileSync(path.join(lab.folder, name), content);
  return name;
}

test('a file, a dash and a bare pipe give the same answer, with line numbers', async (t) => {
  const { stdout, exitCode } = await lab(['explain', saved('post.txt', LOOP)]);
  t.is(exitCode, 0);
  t.regex(stdout, /^certain: CoreDNS forwards queries to itself \[coredns-loop\]\n {2}Evidence\n {4}line 3: \[FATAL\]/);
  t.is((await lab(['explain', '-'], { input: LOOP })).stdout, stdout);
  t.is((await lab(['explain'], { input: LOOP })).stdout, stdout);
});

test('what PowerShell writes is read, in UTF-16 and in UTF-8', async (t) => {
  for (const input of ['utf16le', 'utf8'].map((form) => Buffer.from(`\ufeff${LOOP.replaceAll('\n', '\r\n')}`, form))) {
    const { findings } = await lab.json(['explain', '-'], { input });
    t.like(findings[0], { cause: 'coredns-loop', confidence: 'certain', evidence: [{ line: 3 }] });
    t.regex(findings[0].fix, /resolvConf/);
  }
});

test('an undecided text is reported as undecided, with one command to run', async (t) => {
  const { stdout } = await lab(['explain'], { input: SERVICE_TIMEOUT });
  t.regex(
    stdout,
    /^The text is not enough to confirm the cause\. To confirm it, run this on .*:\n {2}iptables-save .*\n\npossible: /,
  );
});

test('text with no known cause is no failure', async (t) => {
  t.like(await lab.json(['explain'], { input: 'Hello' }), { exitCode: 0, decided: false, findings: [] });
  t.like(await lab.json(['explain'], { input: '' }), { exitCode: 0, stderr: 'Standard input is empty.' });
});

test('binary, missing and endless input is refused by name', async (t) => {
  const endless = Readable.from(
    (function* () {
      for (;;) yield Buffer.alloc(2 ** 20, 'text\n');
    })(),
  );
  const refusals = [
    [await lab.json(['explain', saved('post.gz', gzipSync(TEXTS.join()))]), /^post.gz is not text/],
    [await lab.json(['explain', 'absent.txt']), /^Cannot read absent.txt: there is no such file/],
    [await lab.json(['explain', '.']), /it is a folder/],
    [await lab.json(['explain'], { input: endless }), /^Standard input is larger than 32 MiB/],
  ];
  for (const [{ exitCode, findings, stderr }, message] of refusals) {
    t.deepEqual([exitCode, findings], [2, []]);
    t.regex(stderr, message);
  }
});

test('a log with a run of NUL bytes, as a power cut leaves, is read', async (t) => {
  const hole = '\0'.repeat(3000);
  for (const input of [`${hole}${LOOP}`, `starting${hole}\n${LOOP}`, `${LOOP}${hole}`]) {
    t.like(await lab.json(['explain'], { input }), { exitCode: 0, findings: [{ cause: 'coredns-loop' }] });
  }
});

test("a proxy's password reaches neither the answer nor the forum reply", async (t) => {
  for (const proxy of ['me:hunter2@proxy:3128', 'http://hunter2@10.1.1.1:3128', 'http://me:hun@hunter2@proxy']) {
    const input = lines(`export https_proxy=${proxy}`, `[WARNING HTTPProxy]: Connection to "x" uses proxy "${proxy}"`);
    for (const flag of ['--json', '--markdown']) {
      const { stdout } = await lab(['explain', flag], { input });
      t.regex(stdout, /\[secret\]@/);
      t.notRegex(stdout, /hunter2/);
    }
  }
});

test('control characters never reach the terminal', async (t) => {
  const input = 'node "n1" pod cidr not assigned \x1b]0;title\x07\x1b[2J \u009b31m \u202e &#27;[5m end';
  for (const flags of [[], ['--json'], ['--markdown']]) {
    const { stdout } = await lab(['explain', ...flags], { input });
    t.regex(stdout, /not assigned.* end/);
    t.notRegex(stdout, /[^\P{Cc}\n]|\p{Cf}|\\u001b/u);
  }
});
