import { readFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { containerLab } from '../helpers/cluster.js';
import { checkout } from '../helpers/command.js';
import { noClusters, unless } from '../helpers/host.js';

unless(ava, noClusters)("the tutorial's commands work in their order, and fail where it says so", async (t) => {
  const lab = containerLab();
  t.teardown(() => lab.destroyAll());
  const tutorial = await readFile(path.join(checkout, 'docs/tutorial.md'), 'utf8');
  const lines = [...tutorial.matchAll(/```sh\n([^`]*)\n```/g)].flatMap(([, block]) => block.split('\n'));
  t.true(lines.length > 15);
  const failing = [];
  for (const line of lines) {
    const [, ...words] = line.match(/"[^"]*"|\S+/g);
    const { exitCode, all } = await lab(words.map((word) => word.replaceAll('"', '')));
    t.true(exitCode <= 1, `${line}\n${all}`);
    if (exitCode === 1) failing.push(line);
  }
  t.deepEqual(failing, ['lab check', 'lab trace probe/w1 probe/w2', 'lab diagnose']);
});
