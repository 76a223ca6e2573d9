import { isNat, rangeOf } from '../../post/address.js';
import { machinesOf } from '../../post/hosts.js';
import { because, likely, type PostRule } from '../post-rule.js';

export const inPost: PostRule = (post) => {
  const { printed, written, dials, hosts, circumstances } = post;
  const timeouts = dials.filter(({ target, outcome }) => target === 'service' && outcome === 'timeout');
  const routes = written(/^(<range>) (?:via|dev) /).flatMap(({ groups: [range = ''] }) => rangeOf(range) ?? []);
  const unrouted = timeouts.filter(({ address }) => address && !routes.some((route) => route.contains(address)));
  const defaultIsNat = written(/^(?:default via|0\.0\.0\.0) (?:10\.0\.[2-5]\.2|192\.168\.121\.1) /);
  const otherNetwork = machinesOf(hosts).filter(({ address }) => !isNat(address));
  // As `ip route get`, conntrack and tcpdump show it.
  const natSource = printed(
    /\.0\.1 via \S{7,40}? src 10\.0\.[2-5]\.15|src=10\.0\.[2-5]\.15 dst=<ip> sport=\d{1,5} dport=443|10\.0\.[2-5]\.15\.\d{1,5} > (?!10\.0\.[2-5]\.)<ip>\.6443/,
  );
  return (
    // Without any route, the kernel refuses before kube-proxy's rules are reached.
    likely(dials.filter(({ target, outcome }) => target === 'service' && outcome === 'unroutable')) ??
    likely(natSource, timeouts) ??
    likely(
      unrouted,
      defaultIsNat,
      otherNetwork.slice(0, 1),
      circumstances.serviceRulesPresent,
      because("kube-proxy's rules are there, but only the default route matches the Service."),
    )
  );
};
