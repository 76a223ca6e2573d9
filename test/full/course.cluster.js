import ava from 'ava';
import { findCourse } from '../../dist/teaching/class/course.js';
import { assertAllPass, containerLab } from '../helpers/cluster.js';
import { flannelImages, noClusters, unless } from '../helpers/host.js';

const test = unless(ava, noClusters);
// On flannel where its images are available, as for a student.
const lab = containerLab(flannelImages);
const { exercises } = await findCourse();

ava.after.always(() => lab.destroyAll());

for (const [index, { id }] of exercises.entries()) {
  test(`${id}: its commands show what the lesson says, and its fault can be made`, async (t) => {
    const lesson = await lab.json(index === 0 ? ['class', 'start', '--student', 's1'] : ['class', 'next']);
    t.like(lesson, { exitCode: 0, exercise: id, stage: 'reading' }, lesson.stderr);
    for (const { on, run, shows } of lesson.commands) {
      const { exitCode, all } = await lab(on === 'host' ? run.split(' ').slice(1) : ['ssh', on, '--', run]);
      t.regex(all, new RegExp(shows, 'm'), run);
      t.is(exitCode, 0, run);
    }
    const broken = await lab.json(['class', 'next']);
    t.like(broken, { exitCode: 0, stage: 'open' }, broken.stderr);
    assertAllPass(t, await lab.json(['fix', '--yes']));
  });
}

test('what `fix` repaired earns nothing', async (t) => {
  t.like(await lab.json(['class', 'next']), { finished: true });
  t.deepEqual(
    [...new Set((await lab.json(['class', 'status'])).exercises.map(({ state }) => state))],
    ['given by fix'],
  );
  t.like(await lab.json(['class', 'hand-in']), { repaired: 0, file: 'result-networking-s1.json' });
});
