import type { Evidence } from '../causes/finding.js';
import type { Cluster } from '../facts/view/cluster.js';
import { manifestOf } from '../facts/view/machine.js';

const STUCK = /BackOff|Error|^Err|Unschedulable/;
const MOST_QUOTED_PODS = 20;
// The API server, or something in front of it, answered. It only did not let us read.
const REFUSED = /forbidden|unauthorized|not a Kubernetes list/i;

/** All that is plainly wrong, with no word on why. */
export function troublesOf(cluster: Cluster): Evidence[] {
  const { failedChecks, apiError = '' } = cluster.facts;
  // With no control plane in sight, the fault may be in the way to it.
  const isApiDown = apiError !== '' && !REFUSED.test(apiError) && cluster.controlPlanes.length > 0;
  const stuck = cluster
    .pods(/./)
    .filter(({ state, namespace }) => STUCK.test(state) && /^(kube|calico)-/.test(namespace));
  return [
    ...(isApiDown ? [{ source: 'the API', text: `it does not serve: ${apiError}` }] : []),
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
      ...(index < MOST_QUOTED_PODS ? cluster.quoteLog(new RegExp(`^${name.replace(/[^\w-]/g, '.')}$`), /\S/) : []),
    ]),
    ...failedChecks.map(({ id, detail }) => ({ source: `the check ${id}`, text: detail })),
    // The checks send more than the probes do, and say the same in better words.
    ...(failedChecks.length > 0 ? [] : cluster.joined).flatMap((machine) =>
      Object.entries(machine.facts.probes)
        .filter(([name, { ok }]) => !ok && name.startsWith('https '))
        .map(([name, { output }]) => machine.saw(name, output)),
    ),
  ];
}

/** Only where the control plane runs as pods. A static pod shows in the API a little after its manifest. */
function isAbsent(component: string, cluster: Cluster): boolean {
  return (
    cluster.pods(/^kube-apiserver-/).length > 0 &&
    cluster.pods(new RegExp(`^${component}-`)).length === 0 &&
    !cluster.controlPlanes.some((machine) => machine.has(manifestOf(component)))
  );
}
