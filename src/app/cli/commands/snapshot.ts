import { table } from '../../../util/text.js';
import { deleteSnapshot, restoreSnapshot, saveSnapshot } from '../../actions/snapshots.js';
import { consentFrom } from '../consent.js';
import type { Arguments } from '../options.js';
import type { Result } from '../result.js';
import { changingLab, openLab } from '../with-lab.js';

export const save = snapshotHandler(saveSnapshot, 'Saved');
export const restore = snapshotHandler(restoreSnapshot, 'Restored');
export const remove = snapshotHandler(deleteSnapshot, 'Deleted');

export async function list(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  const snapshots = lab.state.snapshots.map(({ name, taken }) => ({ name, taken }));
  const rows = snapshots.map(({ name, taken }) => [name, new Date(taken).toLocaleString()]);
  const none = `${lab.name} has no snapshots. \`lab snapshot save NAME\` takes one.`;
  return { json: { snapshots }, text: rows.length > 0 ? table([['SNAPSHOT', 'TAKEN'], ...rows]) : none };
}

function snapshotHandler(
  action: (...args: Parameters<typeof saveSnapshot>) => Promise<unknown>,
  done: string,
): (args: Arguments) => Promise<Result> {
  return (args) =>
    changingLab(args, async (lab, reporter) => {
      const { name = '' } = args;
      await action(lab, name, reporter, consentFrom(args));
      return {
        json: { ok: true, lab: lab.name, snapshot: name },
        text: `${done} the snapshot "${name}" of ${lab.name}.`,
      };
    });
}
