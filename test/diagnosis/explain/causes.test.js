import { readdirSync } from 'node:fs';
import test from 'ava';
import { execa } from 'execa';
import { CAUSES } from '../../../dist/diagnosis/causes/index.js';
import { lacking, unless } from '../../helpers/host.js';

test('every folder is in the list, and has its own place in the order', (t) => {
  const entries = readdirSync(new URL('../../../src/diagnosis/causes', import.meta.url), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  t.deepEqual(CAUSES.map(({ id }) => id).sort(), folders.sort());
  t.is(new Set(CAUSES.map(({ order }) => order)).size, CAUSES.length);
});

test('no cause leads back to itself', (t) => {
  const next = new Map(CAUSES.map(({ id, leadsTo = [] }) => [id, leadsTo]));
  for (const { id } of CAUSES) {
    const reached = new Set(next.get(id));
    for (const one of reached) for (const further of next.get(one)) reached.add(further);
    t.false(reached.has(id), id);
  }
});

unless(test, lacking('bash'))('every command is valid shell once its placeholders are filled in', async (t) => {
  for (const { id, fix, test: check } of CAUSES) {
    const script = [...fix().flatMap(({ run }) => run), check.run].join('\n').replace(/<[a-z-]+>/g, 'value');
    const { stderr } = await execa('bash', ['-n'], { input: script, reject: false });
    t.is(stderr, '', id);
  }
});
