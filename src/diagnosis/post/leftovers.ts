import { type AddOn, addOnsOf } from './add-ons.js';
import type { Observed } from './observed.js';
import type { Quote } from './search.js';
import { fullListing } from './tables.js';

/** How each add-on's plugin fails when it is called and its agent is not there. */
const ORPHANED: [AddOn, RegExp][] = [
  ['calico', /\/var\/lib\/calico\/nodename|error getting ClusterInformation|(?:plugin type=|find plugin )"calico"/],
  ['weave', /127\.0\.0\.1:6784|(?:plugin type=|find plugin )"weave-net"/],
  ['cilium', /cilium\.sock|unable to connect to Cilium (?:daemon|agent)|(?:plugin type=|find plugin )"cilium-cni"/],
  ['antrea', /antrea\/cni\.sock|(?:plugin type=|find plugin )"antrea"/],
  ['flannel', /flannel\/subnet\.env: no such file|(?:plugin type=|find plugin )"flannel"/],
  ['multus', /(?:plugin type=|find plugin )"multus(?:-shim)?"/],
  ['kube-ovn', /kube-ovn-daemon\.sock|(?:plugin type=|find plugin )"kube-ovn"/],
];

export interface Leftover {
  addOn: AddOn;
  errors: Quote[];
  /** What shows that the cluster has moved on from it. */
  isGone: Quote[];
}

/** An add-on whose plugin the runtime still calls, though the cluster no longer has it. */
export function leftoverIn({ printed, written, pods, addOns }: Observed): Leftover | undefined {
  for (const [addOn, form] of ORPHANED) {
    const errors = printed(form);
    if (errors.length === 0 || pods.some((pod) => addOnsOf(pod).includes(addOn))) continue;
    const isNamedByAuthor = addOns.some(
      (one) => one.addOn === addOn && one.at.isProse && !/sandbox|plugin|failed/i.test(one.at.text),
    );
    const isGone = [
      // Its credentials are those of an earlier cluster.
      ...errors.filter(({ at }) => /unknown authority/.test(at.text)),
      ...written(
        new RegExp(
          `(?:remov|delet|uninstall|replac|(?:switch|migrat|mov)\\w{1,3} from|previously|used to|instead of).{0,30}${addOn}`,
        ),
      ),
      ...pods.filter((pod) => addOnsOf(pod).length > 0),
      // Multus is there to call others.
      ...addOns.filter((one) => one.addOn !== addOn && ![addOn, one.addOn].includes('multus')),
      ...(isNamedByAuthor ? [] : fullListing(pods).filter(({ namespace }) => namespace)),
    ];
    if (isGone.length > 0) return { addOn, errors, isGone };
  }
  return undefined;
}
