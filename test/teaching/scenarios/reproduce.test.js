import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { labCommand } from '../../helpers/command.js';

async function dryRun(post) {
  const lab = labCommand();
  await writeFile(path.join(lab.folder, 'post.txt'), post);
  const result = await lab.json(['reproduce', 'post.txt', '--dry-run']);
  return { lab, result, plan: () => lab.json(['plan', 'post-lab.yaml']) };
}

const OVERLAP = `I ran kubeadm init --pod-network-cidr=192.168.0.0/16 --apiserver-advertise-address=192.168.57.10
on one master and three workers, with weave. Pods cannot reach the API.`;

test("the lab file has the poster's nodes and ranges, with the mistake marked as deliberate", async (t) => {
  const { result, plan } = await dryRun(OVERLAP);
  t.like(result, { exitCode: 0, cause: 'cidr-overlap' });
  t.true(result.assumed.includes('The post has weave. The lab uses flannel instead.'));
  const planned = await plan();
  t.like(planned, { exitCode: 0, problems: [], network: { pods: '192.168.0.0/16', nodes: '192.168.57.0/24' } });
  t.deepEqual(
    planned.deliberate.map(({ id }) => id),
    ['nat-overlap', 'range-overlap'],
  );
  t.is(planned.nodes.length, 4);
});

test('a range that is assumed does not overlap the ranges in the post', async (t) => {
  const { plan } = await dryRun(
    'kubeadm init --pod-network-cidr=192.168.0.0/16\nThe connection to the server localhost:8080 was refused',
  );
  t.like(await plan(), { exitCode: 0, network: { nodes: '172.28.128.0/24' } });
});

test('a lab file that was edited is kept', async (t) => {
  const { lab } = await dryRun(OVERLAP);
  const file = path.join(lab.folder, 'post-lab.yaml');
  await writeFile(file, 'workers: 1\n');
  t.is((await lab(['reproduce', 'post.txt', '--dry-run'])).exitCode, 2);
  t.is(await readFile(file, 'utf8'), 'workers: 1\n');
});

test('a post with no known cause boots nothing', async (t) => {
  const { result } = await dryRun('Which editor do you like for YAML?');
  t.like(result, { exitCode: 2, ok: false });
});

test('only the problems that are listed are allowed', async (t) => {
  const lab = labCommand();
  await writeFile(path.join(lab.folder, 'a.yaml'), 'network: {pods: 10.0.1.0/16}\ndeliberate: [nat-overlap]\n');
  const { problems, deliberate } = await lab.json(['plan', 'a.yaml', '--provider', 'virtualbox']);
  t.deepEqual(
    [problems, deliberate].map((some) => some.map(({ id }) => id)),
    [['host-bits-set'], ['nat-overlap']],
  );
});
