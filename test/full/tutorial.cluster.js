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
  for (const line of lines) {
    const [, ...words] = line.replace(/ +#.*/, '').match(/'[^']*'|\S+/g);
    const { exitCode, all } = await lab(words.map((word) => word.replaceAll("'", '')));
    t.is(exitCode, line.endsWith('# fails') ? 1 : 0, `${line}\n${all}`);
  }
});
