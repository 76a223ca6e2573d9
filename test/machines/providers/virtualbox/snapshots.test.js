import test from 'ava';
import { virtualboxOn } from '../../../../dist/machines/providers/virtualbox/index.js';
import { temporaryFolder } from '../../../helpers/command.js';
import { planOf } from '../../../helpers/plans.js';

/** One machine, with the states that VirtualBox's manual gives it. Returns the commands that changed it. */
async function restored({ isPaused = true, refusesMemory = false, later = {} }) {
  const changes = [];
  let state = 'poweroff';
  const run = async ([, verb, _machine, action]) => {
    if (verb === 'list') return { ok: true, stdout: '"lab_cp1" {0-0}' };
    if (verb === 'showvminfo') return { ok: true, stdout: `VMState="${state}"` };
    changes.push(verb === 'snapshot' ? action : verb);
    if (verb === 'startvm' && refusesMemory) return { ok: false, stdout: '', stderr: 'VERR_SSM_LOAD_CPUID_MISMATCH' };
    state = { restore: isPaused ? 'saved' : 'poweroff', startvm: 'running' }[changes.at(-1)] ?? 'poweroff';
    return { ok: true, stdout: '' };
  };
  const { snapshots } = virtualboxOn({ platform: 'linux', run });
  const plan = planOf('workers: 0', { provider: 'virtualbox' });
  const machines = { id: 'lab', dir: temporaryFolder(), plan, offline: false, forwards: [{ host: 2200 }] };
  await snapshots.save(machines, 'one', isPaused);
  await snapshots.restore({ ...machines, ...later }, 'one');
  return changes.slice(1);
}

test('a machine continues from the memory in its snapshot', async (t) => {
  t.deepEqual(await restored({}), ['restore', 'startvm']);
});

test('a snapshot without memory leaves the machine off', async (t) => {
  t.deepEqual(await restored({ isPaused: false }), ['restore']);
});

test('memory that VirtualBox refuses is discarded, so that the machine can boot', async (t) => {
  t.deepEqual(await restored({ refusesMemory: true }), ['restore', 'startvm', 'restore', 'discardstate']);
});

test('memory is not used if the ports have changed, or the lab has gone offline', async (t) => {
  for (const later of [{ forwards: [{ host: 2201 }] }, { offline: true }])
    t.deepEqual(await restored({ later }), ['restore', 'discardstate']);
});
