import type { Observed } from './observed.js';
import { type PodNetwork, podNetworksOf } from './pod-networks.js';
import type { Quote } from './search.js';
import { fullListing } from './tables.js';

/** How each pod network's plugin fails when it is called and its agent is not there. */
const ORPHANED: [PodNetwork, RegExp][] = [
  ['calico', /\/var\/lib\/calico\/nodename|error getting ClusterInformation|(?:plugin type=|find plugin )"calico"/],
  ['weave', /127\.0\.0\.1:6784|(?:plugin type=|find plugin )"weave-net"/],
  ['cilium', /cilium\.sock|unable to connect to Cilium (?:daemon|agent)|(?:plugin type=|find plugin )"cilium-cni"/],
  ['antrea', /antrea\/cni\.sock|(?:plugin type=|find plugin )"antrea"/],
  ['flannel', /flannel\/subnet\.env: no such file|(?:plugin type=|find plugin )"flannel"/],
  ['multus', /(?:plugin type=|find plugin )"multus(?:-shim)?"/],
  ['kube-ovn', /kube-ovn-daemon\.sock|(?:plugin type=|find plugin )"kube-ovn"/],
];

export interface Leftover {
  podNetwork: PodNetwork;
  errors: Quote[];
  /** What shows that the cluster no longer uses it. */
  isGone: Quote[];
}

/** A pod network whose plugin the runtime still calls, though the cluster no longer has it. */
export function leftoverIn({ printed, written, pods, podNetworks }: Observed): Leftover | undefined {
  for (const [podNetwork, form] of ORPHANED) {
    const errors = printed(form);
    if (errors.length === 0 || pods.some((pod) => podNetworksOf(pod).includes(podNetwork))) continue;
    const isNamedByAuthor = podNetworks.some(
      (one) => one.podNetwork === podNetwork && one.at.isProse && !/sandbox|plugin|failed/i.test(one.at.text),
    );
    const isGone = [
      // Its credentials are those of an earlier cluster.
      ...errors.filter(({ at }) => /unknown authority/.test(at.text)),
      ...written(
        new RegExp(
          `(?:remov|delet|uninstall|replac|(?:switch|migrat|mov)\\w{1,3} from|previously|used to|instead of).{0,30}${podNetwork}`,
        ),
      ),
      ...pods.filter((pod) => podNetworksOf(pod).length > 0),
      // Multus is there to call others.
      ...podNetworks.filter((one) => one.podNetwork !== podNetwork && ![podNetwork, one.podNetwork].includes('multus')),
      ...(isNamedByAuthor ? [] : fullListing(pods).filter(({ namespace }) => namespace)),
    ];
    if (isGone.length > 0) return { podNetwork, errors, isGone };
  }
  return undefined;
}
