import { type LiveRule, onEach } from '../live-rule.js';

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
          `it sets out by ${source.nic.name}, from ${source.address}, which every node has`,
        ),
        machine.saw(
          'iptables-save',
          `kube-proxy has a rule for ${serviceAddress}, and none that masquerades traffic to it`,
        ),
        ...(probed ? [machine.saw('curl', `${cluster.apiServer} answers, and ${serviceAddress} does not`)] : []),
      ],
      fix: [
        {
          on: cluster.admin,
          to: 'Have kube-proxy rewrite the source of service traffic that does not come from a pod.',
          run: [
            `kubectl -n kube-system get configmap kube-proxy -o yaml | sed 's#clusterCIDR: .*#clusterCIDR: ${cluster.podRange ?? '<pod-range>'}#' | kubectl replace -f -`,
            'kubectl -n kube-system delete pods --selector k8s-app=kube-proxy',
          ],
        },
        {
          on: machine.name,
          to: "Or route the service range by the cluster NIC, and add the route to the NIC's configuration.",
          run: [`ip route replace ${serviceRange} dev ${own.nic.name}`],
        },
      ],
    };
  });
