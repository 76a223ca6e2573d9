import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import ava from 'ava';
import { assertAllPass } from '../helpers/cluster.js';
import { unless } from '../helpers/host.js';
import { faultsIn } from '../helpers/scenario.js';
import { becomeOrdinaryUser, labJson as lab } from './lab.js';
import { noPackages } from './rig/packages.js';

export const test = unless(ava, noPackages);

export async function prepareUser(name) {
  if (noPackages) return;
  await becomeOrdinaryUser(name, { hasPackages: true });
  ava.after.always(() => lab('destroy', '--yes'));
}

/** Forms a cluster of two VMs with QEMU, in a lab that is named after its `os`. The tests that follow can use it. */
export function testCluster(os) {
  test(`a user without root forms a cluster of two ${os} VMs, which passes every check`, async (t) => {
    // On a busy host this takes longer than the other tests may.
    t.timeout(60 * 60_000);
    const file = join(process.env.RIG_DIR, `${os}.yaml`);
    await writeFile(file, `os: ${os}\ncni: vxlan\nworkers: 1\n`);
    assertAllPass(t, await lab('up', file, '--provider', 'qemu'));
  });
}

export function testScenario(id, causes = [id]) {
  test(`${id} is broken, diagnosed, fixed and graded`, async (t) => {
    t.like(await lab('break', id, '--yes'), { exitCode: 0, showsSymptom: true });
    const diagnosis = await lab('diagnose');
    assertAllPass(t, await lab('fix', '--yes'));
    // After the fix, so that a wrong diagnosis does not leave the lab broken for the next test.
    t.deepEqual(faultsIn(diagnosis), causes, JSON.stringify(diagnosis, undefined, 2));
    assertAllPass(t, await lab('grade'));
  });
}
