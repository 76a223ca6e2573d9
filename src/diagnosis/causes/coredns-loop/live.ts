import { isLoopback } from '../../facts/view/addresses.js';
import type { Cluster } from '../../facts/view/cluster.js';
import { COREDNS, namedUpstreams, upstreamsOn } from '../../facts/view/dns.js';
import { KUBELET_CONFIG, nameserversIn } from '../../facts/view/kubelet.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { RESTART_KUBELET, restartCoreDns } from '../live-fixes.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) => {
  const leadsBack = (address: string): boolean => isLoopback(address) || address === cluster.api?.dnsAddress;
  const isDown = cluster.pods(COREDNS).some(({ isReady }) => !isReady);
  const crash = isDown ? cluster.quoteLog(COREDNS, /Loop \(.*\) detected|Forwarding loop detected|loop detected/) : [];
  const confidence = crash.length > 0 ? 'certain' : 'likely';

  const named = namedUpstreams(cluster).find(leadsBack);
  if (named) {
    const run = ['kubectl -n kube-system edit configmap coredns'];
    return {
      confidence,
      evidence: [fromApi(`the Corefile forwards to ${named}, which is CoreDNS itself`), ...crash],
      fix: [
        { on: cluster.admin, to: 'Make the line `forward . /etc/resolv.conf` again.', run },
        restartCoreDns(cluster),
      ],
    };
  }
  const inherited = onEach(cluster.joined, (machine) => {
    const address = upstreamsOn(machine, cluster).find(leadsBack);
    if (!address) return undefined;
    const seen = machine.saw(
      machine.kubelet.resolvConf,
      `the kubelet hands this file to CoreDNS, and it names ${address}`,
    );
    return { confidence, evidence: [...crash, seen], fix: fixOn(machine, cluster) };
  });
  return inherited ?? (crash.length > 0 && cluster.machines.length === 0 ? { confidence, evidence: crash } : undefined);
};

function fixOn(machine: Machine, cluster: Cluster): Step[] | undefined {
  const sound = ['/etc/lab/resolv.conf', '/run/systemd/resolve/resolv.conf'].find((file) => {
    const servers = nameserversIn(machine.read(file));
    return servers.length > 0 && !servers.some(isLoopback);
  });
  if (!sound) return undefined;
  const edit = machine.kubelet.flag('resolv-conf')
    ? `sed -i 's#--resolv-conf[= ][^ "]*#--resolv-conf=${sound}#' /etc/default/kubelet /var/lib/kubelet/kubeadm-flags.env`
    : `sed -i -e '$a resolvConf: ${sound}' -e '/^resolvConf:/d' ${KUBELET_CONFIG}`;
  const to = 'Give the kubelet a file with the real resolvers.';
  return [{ on: machine.name, to, run: [edit, RESTART_KUBELET] }, restartCoreDns(cluster)];
}
