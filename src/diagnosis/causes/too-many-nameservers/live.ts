import { isLoopback } from '../../facts/view/addresses.js';
import { MAX_RESOLVERS, usesNodeResolvers } from '../../facts/view/dns.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) => {
  const warning = cluster.quoteWarning(/Nameserver limits (were )?exceeded/);
  if (cluster.machines.length === 0) return warning.length > 0 ? { confidence: 'note', evidence: warning } : undefined;

  return onEach(cluster.joined, (machine) => {
    const { resolvers, resolvConf } = machine.kubelet;
    const [kept, dropped] = [resolvers.slice(0, MAX_RESOLVERS), resolvers.slice(MAX_RESOLVERS)];
    if (dropped.length === 0) return undefined;
    const evidence = [
      machine.saw(resolvConf, `pods get ${kept.join(', ')}, but not ${dropped.join(', ')}`),
      ...warning,
    ];
    const working = dropped.find((address) => machine.reaches('dns', address));
    const noneAnswers = kept.every((address) => !isLoopback(address) && machine.reaches('dns', address) === false);
    if (!working || !noneAnswers || !usesNodeResolvers(cluster)) return { confidence: 'note', evidence };
    return {
      confidence: 'certain',
      evidence: [...evidence, machine.saw('a DNS query', `${working} answers, but the first three servers do not`)],
      fix: fix({ node: machine.name, admin: cluster.admin, file: resolvConf, working }),
    };
  });
};
