import test from 'ava';
import { limitsIn } from '../../../dist/teaching/class/capacity.js';
import { planOf } from '../../helpers/plans.js';

const GIB = 2 ** 30;

test("the smallest member decides a cluster's room", (t) => {
  const member = (name, memoryGiB) => ({ name, memory: memoryGiB * GIB, disk: 1000 * GIB, processors: 64 });
  const plan = planOf('workers: 2', { provider: 'incus' });
  const [memory] = limitsIn([member('big', 101), member('small', 13)], plan, 0, 0);
  t.like(memory, { what: 'memory', seats: 6 });
  t.regex(memory.detail, /on small, the least of 2 members/);
});

test("a seat's disk includes its memory where snapshots store it", (t) => {
  const room = { name: 'one', memory: 100 * GIB, disk: 345 * GIB, processors: 64 };
  const seatsOn = (provider) => limitsIn([room], planOf('workers: 2', { provider }), 0, 0)[1].seats;
  t.deepEqual([seatsOn('virtualbox'), seatsOn('incus')], [30, 46]);
});
