import test from 'ava';
import { execa } from 'execa';
import { CAUSE_IDS } from '../../../dist/diagnosis/causes/ids.js';
import { CAUSES } from '../../../dist/diagnosis/causes/index.js';
import { lacking, unless } from '../../helpers/host.js';

test('every public name has one cause, in the same order', (t) => {
  t.deepEqual(
    CAUSES.map(({ id }) => id),
    [...CAUSE_IDS],
  );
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
    const script = [...fix.flatMap(({ run }) => run), check.run].join('\n').replace(/<[a-z-]+>/g, 'value');
    const { stderr } = await execa('bash', ['-n'], { input: script, reject: false });
    t.is(stderr, '', id);
  }
});
