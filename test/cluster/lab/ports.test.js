import test from 'ava';
import { chooseForwards } from '../../../dist/cluster/lab/ports.js';
import { planOf } from '../../helpers/plans.js';
import { serve } from '../../helpers/server.js';

test('a port that was taken while the lab was halted is replaced, and the others stay', async (t) => {
  const plan = planOf('');
  const [first, ...rest] = await chooseForwards(plan, []);
  const { port } = (await serve(t, () => {})).address();
  const [replaced, ...kept] = await chooseForwards(plan, [{ ...first, host: port }, ...rest]);
  t.not(replaced.host, port);
  t.deepEqual(kept, rest);
});

test('a port that the lab file names is never swapped for another', async (t) => {
  const { port } = (await serve(t, () => {})).address();
  await t.throwsAsync(chooseForwards(planOf(`ports: [{guest: 80, host: ${port}}]`), []), {
    message: new RegExp(`127.0.0.1:${port}`),
  });
});
