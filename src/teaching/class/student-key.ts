import { withConnections } from '../../cluster/lab/connections.js';
import { readStudentKey } from '../../cluster/lab/keys.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { silentProgress } from '../../util/progress.js';
import { renderTemplate } from '../../util/template.js';
import { allFinished } from '../../util/wait.js';
import { openSeatPorts } from './seat-ports.js';
import type { Seat, Seating } from './seating.js';

/** Call it after each restore. The healthy snapshot has no student's key, so it cannot bring back a revoked one. */
export async function openToStudents(lab: Lab, seating: Seating, seat: Seat): Promise<void> {
  await installStudentKey(lab);
  await openSeatPorts(lab, seating, seat);
}

async function installStudentKey(lab: Lab): Promise<void> {
  const key = await readStudentKey(lab.dir);
  if (!key) return;
  const script = renderTemplate('seat/student-key.sh', { user: lab.plan.user, key: key.public });
  await withConnections(lab, silentProgress.log, (connections) =>
    allFinished(lab.plan.nodes.map(async ({ name }) => (await connections.to(name)).run(script))),
  );
}
