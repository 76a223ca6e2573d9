// The fields of Kubernetes' objects that facts are taken from.
import type * as Checked from '../../cluster/checks/objects.js';

interface Reasoned {
  reason?: string;
  message?: string;
}

export interface KubeNode extends Checked.KubeNode {
  spec: { podCIDR?: string; unschedulable?: boolean; taints?: { key: string; effect: string }[] };
}

export interface Pod {
  metadata: Checked.Pod['metadata'] & { namespace: string; ownerReferences?: { kind: string }[] };
  spec: { nodeName?: string; nodeSelector?: object; affinity?: { nodeAffinity?: object } };
  status: {
    phase?: string;
    conditions?: (Reasoned & { type: string; status: string })[];
    containerStatuses?: { state?: { waiting?: Reasoned; terminated?: Reasoned } }[];
  };
}

export type Service = Checked.Service;

export interface KubeEvent extends Reasoned {
  involvedObject: { name?: string };
  lastTimestamp?: string | null;
}

export interface ConfigMap {
  metadata: { name: string };
  data?: Record<string, string>;
}

export interface EndpointSlice {
  metadata: { name: string };
  endpoints: { addresses: string[] }[] | null;
}
