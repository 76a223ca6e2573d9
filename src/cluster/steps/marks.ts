import type { Remote } from '../../machines/remote/remote.js';

/** Progress is kept on each node, so that it is still true after a restored snapshot or a replaced machine. */
export const MARKS = '/var/lib/lab/steps';

export type Mark = `${string}.${'begun' | 'done'}`;

export async function leaveMark(remote: Remote, mark: Mark): Promise<void> {
  await remote.run(`touch ${MARKS}/${mark}`);
}
