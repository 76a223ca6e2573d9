import type { Evidence } from '../causes/finding.js';
import type { Cluster } from '../facts/view/cluster.js';
import { manifestOf } from '../facts/view/machine.js';

const STUCK = /BackOff|Error|^Err|Unschedulable/;
const MAX_QUOTED_PODS = 20;
// The API server, or a proxy in front of it, responded but denied access.
const REFUSED = /forbidden|unauthorized|not a Kubernetes list/i;

/** The visible problems, without their causes. */
export function problemsOf(cluster: Cluster): Evidence[] {
  const { failedChecks, apiError = '' } = cluster.facts;
  // If no control plane was read, the fault may be in the connection to it.
  const isApiDown = apiError !== '' && !REFUSED.test(apiError) && cluster.controlPlanes.length > 0;
  const stuck = cluster
    .pods(/./)
    .filter(({ state, namespace }) => STUCK.test(state) && /^(kube|calico)-/.test(namespace));
  return [
    ...(isApiDown ? [{ source: 'the API', text: `it is not available: ${apiError}` }] : []),
    ...cluster.nodes
      .filter(({ isReady }) => !isReady)
      .map(({ name, message }) => ({ source: name, text: `NotReady: ${message}` })),
    ...(isApiDown || failedChecks.length > 0 ? cluster.facts.machines : [])
      .filter(({ error }) => error)
      .map(({ name }) => ({ source: name, text: 'it could not be read over SSH, and may be down' })),
    ...cluster.joined.flatMap((machine) =>
      ['containerd', 'kubelet']
        .filter((unit) => !['running', undefined].includes(machine.stateOf(unit)) && machine.read(`journal ${unit}`))
        .flatMap((unit) => [
          machine.saw('systemctl', `${unit} is not running`),
          ...machine.quote(`journal ${unit}`, /^[EF]\d{4} |level=(error|fatal)/),
        ]),
    ),
    ...['kube-scheduler', 'kube-controller-manager']
      .filter((component) => isAbsent(component, cluster))
      .map((component) => ({ source: 'the API', text: `there is no ${component} pod` })),
    ...stuck.flatMap(({ name, state, message }, index) => [
      { source: name, text: state === 'Unschedulable' ? message : state },
      ...(index < MAX_QUOTED_PODS ? cluster.quoteLog(new RegExp(`^${name.replace(/[^\w-]/g, '.')}$`), /\S/) : []),
    ]),
    ...failedChecks.map(({ id, detail }) => ({ source: `the check ${id}`, text: detail })),
    // Failed checks report the same problems as the probes, and more clearly.
    ...(failedChecks.length > 0 ? [] : cluster.joined).flatMap((machine) =>
      Object.entries(machine.facts.probes)
        .filter(([name, { ok }]) => !ok && name.startsWith('https '))
        .map(([name, { output }]) => machine.saw(name, output)),
    ),
  ];
}

/** Only if the control plane runs as pods. A static pod shows in the API a little after its manifest. */
function isAbsent(component: string, cluster: Cluster): boolean {
  return (
    cluster.pods(/^kube-apiserver-/).length > 0 &&
    cluster.pods(new RegExp(`^${component}-`)).length === 0 &&
    !cluster.controlPlanes.some((machine) => machine.has(manifestOf(component)))
  );
}
