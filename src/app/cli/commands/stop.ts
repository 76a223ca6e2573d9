import { findExistingLab } from '../../../cluster/lab/find.js';
import { withLabLock } from '../../../cluster/lab/state.js';
import { destroyLab, requireDestroyable } from '../../actions/destroy.js';
import { consentFrom } from '../consent.js';
import type { Arguments } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { changingLab } from '../with-lab.js';

export function halt(args: Arguments): Promise<Result> {
  return changingLab(args, async (lab, reporter) => {
    await lab.provider.halt(lab.machines, reporter);
    return {
      json: { ok: true, lab: lab.name },
      text: `${lab.name} is halted. \`lab up ${lab.name}\` starts it again.`,
    };
  });
}

export async function destroy(args: Arguments): Promise<Result> {
  const name = await findExistingLab(args.lab);
  await requireDestroyable(name);
  await consentFrom(args)(`This deletes ${name}, with all its disks and snapshots.`);
  const reporter = new Reporter();
  await withLabLock(name, reporter, () => destroyLab(name, reporter));
  return { json: { ok: true, lab: name }, text: `${name} is destroyed.` };
}
