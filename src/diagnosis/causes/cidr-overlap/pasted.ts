import { Range } from '../../../util/range.js';
import { CALICO_DEFAULT, DEFAULT_SERVICES, shown } from '../../post/address.js';
import { machinesOf } from '../../post/hosts.js';
import type { Post } from '../../post/post.js';
import type { StatedRange } from '../../post/ranges.js';
import { isDns } from '../../post/tables.js';
import type { RuleMatch } from '../finding.js';
import { because, certain, likely, type PostRule, showing, unless } from '../post-rule.js';

const VIRTUALBOX_NAT = Range.of('10.0.2.0/24');

export const inPost: PostRule = (post) => {
  const { ranges, hosts, printed, written } = post;
  // A range that the author has since replaced is no longer the fault.
  const pods = [...ranges.pods.slice(-1), ...ranges.cni.slice(-1), ...ranges.slices];
  const services = ranges.services.slice(-1);
  const defaultServices = unless(services, written(/\b10\.96\.0\.10?\b|kubeadm init(?!.{0,300}--config)/)).map(
    (match) => ({ ...match, range: DEFAULT_SERVICES }),
  );
  const taken = [...machinesOf(hosts), ...hosts.neighbours].map((host) => ({ ...host, range: host.address }));
  const nat = written(/virtual ?box|10\.0\.2\.15/).map((match) => ({ ...match, range: VIRTUALBOX_NAT }));
  return (
    certain(printed(/Network <range> overlaps with existing route/)) ??
    clash(pods, 'pod range', taken, "which is in use on the nodes' network") ??
    clash(pods, 'pod range', services, 'the Service range') ??
    clash(pods, 'pod range', defaultServices, "kubeadm's default range for Services") ??
    clash(services, 'Service range', taken, "which is in use on the nodes' network") ??
    clash(pods, 'pod range', nat, "VirtualBox's NAT network") ??
    (pods.length === 0 && showing(post).length > 0 ? inCalicosDefault(post) : undefined)
  );
};

/** If the post has no range, the pods' addresses can show that Calico's default is used. */
function inCalicosDefault({ pods, hosts }: Post): RuleMatch | undefined {
  const isInside = ({ address }: { address?: Range }): boolean =>
    address !== undefined && CALICO_DEFAULT.contains(address);
  return likely(
    pods.filter(
      (pod) =>
        isInside(pod) &&
        (isDns(pod) || pod.name.startsWith('calico-kube')) &&
        !hosts.registered.some(({ address }) => pod.address?.contains(address)),
    ),
    machinesOf(hosts).filter(isInside),
    because(`Pods and nodes both have addresses in ${CALICO_DEFAULT}, which is Calico's default pod range.`),
  );
}

function clash(ranges: StatedRange[], name: string, others: StatedRange[], what: string): RuleMatch | undefined {
  for (const one of ranges) {
    const other = others.find(({ range, groups }) => {
      // A masked address could lie anywhere in its range, so all of that range must be covered.
      const isMasked = groups.some((group) => /^\d.*\.[x*]+$/i.test(group));
      return isMasked ? one.range.contains(range) : one.range.overlaps(range);
    });
    if (other)
      return likely([one], [other], because(`The ${name} ${one.range} overlaps ${shown(other.range)}, ${what}.`));
  }
  return undefined;
}
