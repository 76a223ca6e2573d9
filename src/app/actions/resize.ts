import { PROBE_NAMESPACE } from '../../cluster/checks/probes.js';
import { withConnections } from '../../cluster/lab/connections.js';
import { Lab } from '../../cluster/lab/lab.js';
import { storedLabFile } from '../../cluster/lab/state.js';
import { MARKS } from '../../cluster/steps/marks.js';
import { awaitApiScript } from '../../cluster/steps/membership.js';
import { KUBECTL } from '../../cluster/steps/step.js';
import { CNIS } from '../../config/cni/index.js';
import type { LabSpec } from '../../config/labfile/schema.js';
import { CNI_MANIFEST } from '../../config/node-paths.js';
import { planLab } from '../../config/plan/index.js';
import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import type { Remote } from '../../machines/remote/remote.js';
import type { Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import { allFinished } from '../../util/wait.js';
import { bringUp } from './bring-up.js';
import type { Context } from './context.js';
import { differences } from './differences.js';

export type Size = Pick<LabSpec, 'workers' | 'nodes'>;

export interface Resize {
  spec: LabSpec;
  plan: Plan;
  joining: PlannedNode[];
  leaving: PlannedNode[];
  staying: PlannedNode[];
}

const names = (nodes: PlannedNode[]): string[] => nodes.map(({ name }) => name);

/** Checks that the lab can get this size, and asks before a worker is deleted. Changes nothing. */
export async function planResize(lab: Lab, size: Size, consent: Consent): Promise<Resize> {
  const spec = { ...lab.state.spec, ...size };
  const { plan } = planLab(storedLabFile(lab.name, { ...lab.state, spec }), lab.state);
  const without = (some: Plan, others: Plan): PlannedNode[] =>
    some.nodes.filter((node) => !others.nodes.some(({ name }) => name === node.name));
  const [joining, leaving] = [without(plan, lab.plan), without(lab.plan, plan)];
  const staying = lab.plan.nodes.filter((node) => !leaving.includes(node));
  validateResize(lab, staying, plan);

  const states = await lab.status();
  const deleted = names(leaving).filter((name) => states[name] !== 'missing');
  if (deleted.length > 0) {
    await consent(
      `\`workers\` goes from ${lab.state.spec.workers} to ${spec.workers}. ` +
        `This deletes ${listOf(deleted)} from ${lab.name}, with everything on ${deleted.length > 1 ? 'their disks' : 'its disk'}.`,
    );
  }
  return { spec, plan, joining, leaving, staying };
}

/**
 * Changes the number of workers and halts the lab. `up` then boots and joins the new workers. The state is written
 * last and each step can be repeated, so the next run can finish an interrupted one.
 */
export async function resizeLab(
  lab: Lab,
  { spec, plan, joining, leaving, staying }: Resize,
  context: Context,
): Promise<Lab> {
  const { progress } = context;
  await bringUp(lab, progress, { machinesOnly: true });
  const title = joining.length > 0 ? `Prepare to add ${listOf(names(joining))}` : `Remove ${listOf(names(leaving))}`;
  await progress.step(title, () =>
    withConnections(lab, progress.log, async (connections) => {
      const hosts = [
        ...[...joining, ...leaving].map(({ name }) => `sed -i '/ ${name}$/d' /etc/hosts`),
        ...joining.map(({ name, address }) => `echo '${address} ${name}' >>/etc/hosts`),
      ];
      await allFinished(staying.map(async ({ name }) => (await connections.to(name)).run(hosts.join('\n'))));
      await changeCluster(await connections.to(plan.nodes[0].name), lab.plan, plan, joining, leaving);
    }),
  );
  await lab.provider.halt(lab.machines, progress);
  if (leaving.length > 0) await lab.provider.remove(lab.machines, names(leaving));
  await lab.update({ spec });
  return Lab.open(lab.name, context);
}

function validateResize(lab: Lab, staying: PlannedNode[], plan: Plan): void {
  const changes = staying.flatMap((node) => {
    const { nics: _before, ...before } = node;
    const { nics: _after, ...after } = plan.nodes.find(({ name }) => name === node.name) ?? node;
    return differences(before, after, ['nodes', node.name]);
  });
  changes.push(...differences(lab.plan.api.address, plan.api.address, ['api', 'address']));
  if (changes.length > 0) {
    throw badInput(
      `This number of workers would also change the existing nodes of ${lab.name}:`,
      ...changes,
      `To create the lab again, first run \`lab destroy ${lab.name}\`.`,
    );
  }
  if (lab.state.snapshots.length > 0) {
    const names = lab.state.snapshots.map(({ name }) => `"${name}"`);
    throw badInput(
      `${lab.name} has snapshots of its current nodes: ${listOf(names)}.`,
      'Delete them with `lab snapshot delete` first.',
    );
  }
}

/** Edits the existing files and objects, so that a student's changes are kept. */
async function changeCluster(
  controlPlane: Remote,
  before: Plan,
  after: Plan,
  joining: PlannedNode[],
  leaving: PlannedNode[],
): Promise<void> {
  const hasWorkers = ({ nodes }: Plan): boolean => nodes.some(({ role }) => role === 'worker');
  const taint = `${KUBECTL} taint nodes --selector node-role.kubernetes.io/control-plane node-role.kubernetes.io/control-plane`;
  const interfaces = (CNIS[after.cni].listsNodeAddresses ? joining : []).map(
    ({ address }) =>
      `grep -q -- '--iface=${address}$' ${CNI_MANIFEST} || sed -i '/--iface=${after.nodes[0].address}$/ {p; s/=.*/=${address}/}' ${CNI_MANIFEST}`,
  );
  const script = [
    ...interfaces,
    // A bare lab's cluster is the student's.
    `[ -e ${MARKS}/init.done ] || [ -e ${MARKS}/join.done ] || exit 0`,
    awaitApiScript(controlPlane),
    ...(interfaces.length > 0 ? [`${KUBECTL} apply -f ${CNI_MANIFEST}`] : []),
    ...(hasWorkers(after) === hasWorkers(before)
      ? []
      : [hasWorkers(after) ? `${taint}:NoSchedule --overwrite` : `${taint}- || true`]),
    ...leaving.flatMap(({ name }) => [
      `${KUBECTL} -n ${PROBE_NAMESPACE} delete --ignore-not-found --wait=false daemonset/probe-${name} service/probe-${name}`,
      // A pod that cannot be evicted is replaced after its node is deleted.
      `${KUBECTL} drain ${name} --ignore-daemonsets --delete-emptydir-data --force --timeout 45s || true`,
      `${KUBECTL} delete node ${name} --ignore-not-found`,
    ]),
  ];
  await controlPlane.run(script.join('\n'), { seconds: 120 + 45 * leaving.length });
}
