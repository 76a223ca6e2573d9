import { Api } from '../checks/api.js';
import type { EndpointSlice, Pod, Service } from '../checks/objects.js';
import type { Connections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import { type ClusterObjects, findReceiver, findSender, labelOf, type Receiver, type Sender } from './ends.js';
import type { TraceContext } from './hops.js';
import { type Observation, observe } from './observe.js';
import { judge, type Verdict } from './verdict.js';

export interface Trace extends Verdict {
  from: string;
  to: string;
  /** ADDRESS:PORT. */
  dialled: string;
  unseen: Observation['unseen'];
}

export interface Ends extends Pick<TraceContext, 'nameOf'> {
  sender: Sender;
  receiver: Receiver;
}

export async function tracePacket(lab: Lab, connections: Connections, from: string, to: string): Promise<Trace> {
  const objects = await readObjects(lab);
  const sender = findSender(from, lab.plan.nodes, objects);
  const receiver = findReceiver(to, lab.plan.nodes, objects);
  const nameOf = (address: string): string | undefined => {
    const pod = objects?.pods.find(({ spec, status }) => status.podIP === address && !spec.hostNetwork);
    return pod && labelOf('pod', pod);
  };
  return traceBetween(lab, connections, { sender, receiver, nameOf });
}

export async function traceBetween(lab: Lab, connections: Connections, ends: Ends): Promise<Trace> {
  const { sender, receiver, nameOf } = ends;
  const observation = await observe(lab, connections, sender, receiver);
  const dialled = `${receiver.address}:${receiver.port}`;
  const verdict = judge(observation, sender.node, { dialled, nameOf });
  return { from: sender.label, to: receiver.label, dialled, ...verdict, unseen: observation.unseen };
}

async function readObjects(lab: Lab): Promise<ClusterObjects | undefined> {
  const api = await Api.open(lab);
  if (!api) return undefined;
  return Promise.all([
    api.list<Pod>('/api/v1/pods'),
    api.list<Service>('/api/v1/services'),
    api.list<EndpointSlice>('/apis/discovery.k8s.io/v1/endpointslices'),
  ])
    .then(
      ([pods, services, slices]) => ({ pods, services, slices }),
      () => undefined,
    )
    .finally(() => api.close());
}
