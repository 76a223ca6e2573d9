import { table } from '../../../util/text.js';
import { changeSnapshot, type SnapshotRequest } from '../../actions/snapshots.js';
import { type LabChoice, openLab } from '../../actions/with-lab.js';
import { contextFrom } from '../context.js';
import type { Result } from '../result.js';

type NamedSnapshot = LabChoice & { name: string };

export const save = (args: NamedSnapshot & { yes?: boolean }): Promise<Result> => change('save', 'Saved', args);
export const restore = (args: NamedSnapshot): Promise<Result> => change('restore', 'Restored', args);
export const remove = (args: NamedSnapshot): Promise<Result> => change('delete', 'Deleted', args);

export async function list(args: LabChoice): Promise<Result> {
  const lab = await openLab(args, contextFrom());
  const snapshots = lab.state.snapshots.map(({ name, taken }) => ({ name, taken }));
  const rows = snapshots.map(({ name, taken }) => [name, new Date(taken).toLocaleString()]);
  const none = `${lab.name} has no snapshots. \`lab snapshot save NAME\` takes one.`;
  return { json: { snapshots }, text: rows.length > 0 ? table([['SNAPSHOT', 'TAKEN'], ...rows]) : none };
}

async function change(
  action: SnapshotRequest['action'],
  done: string,
  args: NamedSnapshot & { yes?: boolean },
): Promise<Result> {
  const lab = await changeSnapshot({ ...args, action }, contextFrom(args));
  return { json: { ok: true, lab, snapshot: args.name }, text: `${done} the snapshot "${args.name}" of ${lab}.` };
}
