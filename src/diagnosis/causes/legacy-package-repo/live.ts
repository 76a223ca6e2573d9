import { type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    const evidence = Object.keys(machine.facts.readings)
      .filter((name) => name.startsWith('/etc/apt/'))
      .flatMap((file) => machine.quote(file, /kubernetes-xenial/));
    // A node that has joined already has its programs.
    return evidence.length > 0 ? { confidence: machine.hasJoined ? 'note' : 'likely', evidence } : undefined;
  });
