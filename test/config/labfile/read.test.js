import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { parseLabFile, readLabFile } from '../../../dist/config/labfile/index.js';
import { temporaryFolder } from '../../helpers/command.js';

const CLEAN = 'cni: flannel\nworkers: 3\nkubernetes: "1.40"\nnetwork:\n  pods: 10.50.0.0/16\n';
const parse = (text) => parseLabFile(text, 'test.yaml');

async function read(content, name = 'test.yaml') {
  const file = path.join(temporaryFolder(), name);
  await writeFile(file, content);
  return readLabFile(file);
}

const SAVED_FORMS = {
  'a byte order mark': `\ufeff${CLEAN}`,
  CRLF: CLEAN.replaceAll('\n', '\r\n'),
  'CR alone': CLEAN.replaceAll('\n', '\r'),
  'UTF-16 as PowerShell writes it': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
  'non-breaking spaces': CLEAN.replaceAll(' ', '\u00a0'),
  'a code fence': `\`\`\`yaml\n${CLEAN}\`\`\`\n`,
  'a capital letter': CLEAN.replace('flannel', 'Flannel'),
  'a quoted number': CLEAN.replace('3', '"3"'),
  'an unquoted version that ends in 0': CLEAN.replace('"1.40"', '1.40'),
  'keys without values': `${CLEAN}  services:\nnodes:\nimages: ~\n`,
  'document markers': `---\n${CLEAN}...\n`,
  'an empty document after it': `${CLEAN}---\n`,
};

for (const [form, content] of Object.entries(SAVED_FORMS)) {
  test(`a file with ${form} reads like a clean one`, async (t) => {
    const { spec, problems } = await read(content);
    t.deepEqual(problems, []);
    t.like(spec, {
      cni: 'flannel',
      workers: 3,
      kubernetes: '1.40',
      network: { pods: '10.50.0.0/16', services: '10.96.0.0/12' },
    });
  });
}

test('an empty file, or one of comments, is the default lab', (t) => {
  for (const text of ['', '# nothing\n', '---\n']) t.like(parse(text), { problems: [], spec: { workers: 2 } });
});

test('memory may be written with any common unit', (t) => {
  for (const written of ['2048', '2GiB', '2 GB', '2g', '2048Mi', '2.0Gi']) {
    t.is(parse(`nodes: {w1: {memory: ${written}}}`).spec.nodes.w1.memory, 2048, written);
  }
});

test('anchors and merges work', (t) => {
  const { spec } = parse('nodes:\n  w1: &big {memory: 4G}\n  w2: {<<: *big, cpus: 3}\n');
  t.deepEqual(spec.nodes.w2, { memory: 4096, cpus: 3 });
});

test('a lab is named after its file', async (t) => {
  t.is((await read('', 'Übung 1 (neu).yml')).name, 'ubung-1-neu');
});

test("an archive's path is taken from the lab file's folder", (t) => {
  const { images } = parseLabFile(
    'images: {flannel: f.tar, probe: "busybox:1"}',
    path.resolve('some', 'lab.yaml'),
  ).spec;
  t.deepEqual(images, { flannel: path.resolve('some', 'f.tar'), probe: 'busybox:1' });
});

test('a misspelt key gets the closest valid key as a suggestion, and a misplaced key gets its block', (t) => {
  const { problems } = parse('wokers: 3\nnetwork:\n  podCidr: x\n  Services: y\npods: z\n');
  t.deepEqual(problems.map(({ fix }) => fix).sort(), [
    'Did you mean `pods`?',
    'Did you mean `services`?',
    'Did you mean `workers`?',
    'Indent it under `network:`.',
  ]);
});

test('keys that objects inherit are unknown keys like any other', (t) => {
  for (const key of ['constructor', 'toString', '__proto__'])
    t.like(parse(`${key}: {a: 1}`).problems, [{ id: 'unknown-key' }], key);
});

const REFUSED = {
  'deep nesting': [`a: ${'['.repeat(20_000)}`, /more than 10 levels of nesting/],
  'deep indentation': [
    Array.from({ length: 40 }, (_, depth) => `${' '.repeat(depth)}a:`).join('\n'),
    /levels of nesting/,
  ],
  'many aliases': [`a: &a x\nb: [${'*a, '.repeat(51)}]`, /more than 50 aliases/],
  'aliases that multiply': [
    ['a0: &a0 [x, x]', ...Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join('\n'),
    /alias cannot be expanded/,
  ],
  'too many workers': ['workers: 1000000000', /`workers` is "1000000000"/],
  'a tab': ['network:\n\tpods: 10.0.0.0/8', /indented with a tab/],
  'a key given twice': ['workers: 1\nworkers: 2', /set twice/],
  'two labs': ['workers: 1\n---\nworkers: 2', /second YAML document/],
  'a list': ['- workers: 1', /the file is a list/],
  'a later format': ['version: 2', /`version` is "2"/],
  'a name that leaves its folder': ['name: ../../etc', /`name` is/],
};

for (const [what, [text, message]] of Object.entries(REFUSED)) {
  test(`a file with ${what} is refused`, (t) => t.regex(parse(text).problems[0].message, message));
}

test('a large, binary or missing file is refused by name', async (t) => {
  await t.throwsAsync(read(`#${'x'.repeat(65_536)}`), { message: /test.yaml is larger than 64 KiB/ });
  await t.throwsAsync(read(Buffer.from([0x7f, 0x45, 0x4c, 0x46, 0, 0])), { message: /is not a text file/ });
  await t.throwsAsync(readLabFile('nowhere.yaml'), { message: 'Cannot read nowhere.yaml: there is no such file.' });
});
