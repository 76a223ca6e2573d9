import { shellQuote } from '../../../util/text.js';
import { isLoopback } from '../../facts/view/addresses.js';
import { MAX_RESOLVERS, usesNodeResolvers } from '../../facts/view/dns.js';
import { restartCoreDns } from '../live-fixes.js';
import { type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) => {
  const warning = cluster.quoteWarning(/Nameserver limits (were )?exceeded/);
  if (cluster.machines.length === 0) return warning.length > 0 ? { confidence: 'note', evidence: warning } : undefined;

  return onEach(cluster.joined, (machine) => {
    const { resolvers, resolvConf } = machine.kubelet;
    const [kept, dropped] = [resolvers.slice(0, MAX_RESOLVERS), resolvers.slice(MAX_RESOLVERS)];
    if (dropped.length === 0) return undefined;
    const evidence = [
      machine.saw(resolvConf, `pods get ${kept.join(', ')}, and not ${dropped.join(', ')}`),
      ...warning,
    ];
    const working = dropped.find((address) => machine.reaches('dns', address));
    const keptAreDead = kept.every((address) => !isLoopback(address) && machine.reaches('dns', address) === false);
    if (!working || !keptAreDead || !usesNodeResolvers(cluster)) return { confidence: 'note', evidence };
    const run = [`echo 'nameserver ${working}' >${shellQuote(resolvConf)}`];
    return {
      confidence: 'certain',
      evidence: [...evidence, machine.saw('a DNS query', `${working} answers, and none of the first three does`)],
      fix: [{ on: machine.name, to: 'Keep the resolver that answers.', run }, restartCoreDns(cluster)],
    };
  });
};
