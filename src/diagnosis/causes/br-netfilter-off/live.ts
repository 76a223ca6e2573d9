import { AGENT_POD } from '../../facts/names.js';
import { cniConfigs } from '../../facts/view/cni.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { turnedOffIn } from '../sysctl.js';
import { fix, KEY } from './fix.js';

export const inCluster: LiveRule = (cluster) => {
  const isAgentDown = cluster.pods(AGENT_POD).some(({ isReady }) => !isReady);
  const refusal = isAgentDown ? cluster.quoteLog(AGENT_POD, /Failed to check br_netfilter/) : [];
  if (cluster.machines.length === 0)
    return refusal.length > 0 ? { confidence: 'certain', evidence: refusal } : undefined;

  return onEach(cluster.machines, (machine) => {
    const value = machine.sysctl(KEY.replaceAll('.', '/'));
    // A bridge may be left over from an earlier pod network.
    const usesBridge = cniConfigs(machine)[0]?.plugins.includes('bridge') ?? machine.network.bridge;
    if (value === '1' || !usesBridge || !machine.read('sysctls')) return undefined;
    const { evidence, files } = turnedOffIn(machine, KEY);
    const state = value === undefined ? `there is no ${KEY}: br_netfilter is not loaded` : `${KEY} = ${value}`;
    return {
      confidence: 'certain',
      evidence: [machine.saw('sysctl', state), ...evidence, ...refusal],
      fix: fix({ node: machine.name, files, isLoaded: value !== undefined }),
    };
  });
};
