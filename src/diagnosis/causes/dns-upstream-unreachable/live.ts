import { shellQuote } from '../../../util/text.js';
import { COREDNS, hostsCoreDns, namedUpstreams, upstreamsOn } from '../../facts/view/dns.js';
import { restartCoreDns } from '../live-fixes.js';
import { type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) => {
  const complaint = cluster.quoteLog(COREDNS, /:53: (i\/o timeout|read: (no route to host|connection refused))/);
  const wasProbed = cluster.machines.some(({ facts }) => Object.keys(facts.probes).length > 0);
  if (!wasProbed) return complaint.length > 0 ? { confidence: 'possible', evidence: complaint } : undefined;

  const isNamed = namedUpstreams(cluster).length > 0;
  return onEach(cluster.joined, (machine) => {
    const upstreams = upstreamsOn(machine, cluster);
    if (upstreams.length === 0 || !upstreams.every((address) => machine.reaches('dns', address) === false))
      return undefined;
    const { resolvConf } = machine.kubelet;
    const edit = isNamed
      ? { on: cluster.admin, run: ['kubectl -n kube-system edit configmap coredns'] }
      : { on: machine.name, run: [`echo 'nameserver <resolver>' >${shellQuote(resolvConf)}`] };
    return {
      confidence: hostsCoreDns(machine, cluster) ? 'certain' : 'possible',
      evidence: [
        ...complaint,
        machine.saw(
          'a DNS query',
          `no answer from ${upstreams.join(' or ')}, named in ${isNamed ? 'the Corefile' : resolvConf}`,
        ),
      ],
      fix: [
        { ...edit, to: 'Forward to a resolver that answers; `resolvectl dns` shows the ones a node uses.' },
        restartCoreDns(cluster),
      ],
    };
  });
};
