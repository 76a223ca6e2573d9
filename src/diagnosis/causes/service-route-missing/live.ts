import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const { serviceAddress = '', serviceRange = serviceAddress } = cluster;
    const [source, own] = [machine.network.linkTowards(serviceAddress), cluster.linkOf(machine)];
    // A control plane answers itself, whatever the source.
    if (machine.isControlPlane || !source || !own || cluster.holdersOf(source.address).length < 2) return undefined;
    const rules = machine.lines('iptables').filter((rule) => rule.includes(`-d ${serviceAddress}/32`));
    const isRewritten = rules.some((rule) => rule.endsWith('KUBE-MARK-MASQ'));
    const answers = machine.reaches('https', serviceAddress);
    if (rules.length === 0 || isRewritten || answers) return undefined;
    const probed = answers === false && machine.reaches('https', cluster.apiServer);
    return {
      confidence: probed ? 'certain' : 'likely',
      evidence: [
        machine.saw(
          `ip route get ${serviceAddress}`,
          `packets leave through ${source.nic.name} with the source ${source.address}, which every node has`,
        ),
        machine.saw(
          'iptables-save',
          `kube-proxy has a rule for ${serviceAddress}, but no rule that masquerades traffic to it`,
        ),
        ...(probed ? [machine.saw('curl', `${cluster.apiServer} answers, but ${serviceAddress} does not`)] : []),
      ],
      fix: fix({
        node: machine.name,
        admin: cluster.admin,
        nic: own.nic.name,
        pods: cluster.podRange,
        services: serviceRange,
      }),
    };
  });
