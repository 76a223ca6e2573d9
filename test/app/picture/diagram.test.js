import { readFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { layOut } from '../../../dist/app/picture/layout.js';
import { pictureOfPlan } from '../../../dist/app/picture/picture.js';
import { drawPicture } from '../../../dist/app/picture/svg.js';
import { labCommand } from '../../helpers/command.js';
import { planOf, shippedPlans } from '../../helpers/plans.js';

test('every built-in lab is drawn with all its addresses, and no box lies on another', async (t) => {
  for (const plan of await shippedPlans('upstream')) {
    const svg = drawPicture(pictureOfPlan(plan));
    for (const address of plan.nodes.flatMap(({ nics }) => nics.flatMap(({ addresses }) => addresses)))
      t.true(svg.includes(`>${address}<`));
    t.notRegex(svg, /NaN|undefined/);
    const overlap = (a, b) =>
      a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    for (const columns of [1, 2, plan.nodes.length]) {
      const { boxes, width, height } = layOut(pictureOfPlan(plan), columns);
      t.deepEqual(
        boxes.filter((a) => boxes.some((b) => overlap(a, b)) || a.x + a.width > width || a.y + a.height > height),
        [],
      );
    }
  }
});

test('what a node calls its devices stays text', (t) => {
  const picture = pictureOfPlan(planOf(''));
  picture.nodes[0].nics[0].name = '<script>';
  t.notRegex(drawPicture(picture), /<script/);
});

test('--diagram takes a file, or names one after the lab', async (t) => {
  const lab = labCommand();
  for (const [args, file] of [
    [['three-nic', '--diagram'], 'three-nic.svg'],
    [['--diagram', 'single-node'], 'single-node.svg'],
    [['three-nic', '--diagram', 'slides/one.svg'], 'slides/one.svg'],
  ]) {
    t.like(await lab.json(['plan', ...args]), { exitCode: 0, diagram: file });
    t.regex(await readFile(path.join(lab.folder, file), 'utf8'), /^<svg xmlns/);
  }
  t.is((await lab(['plan', 'three-nic', '--diagram=mine.yaml'])).exitCode, 2);
});
