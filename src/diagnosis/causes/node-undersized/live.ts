import { type LiveRule, onEach } from '../live-rule.js';

const MINIMUM = { cpus: 2, mebibytes: 1700 };

export const inCluster: LiveRule = (cluster) => {
  const hasCluster = cluster.joined.length > 0 || cluster.api !== undefined;
  return onEach(hasCluster ? cluster.controlPlanes : cluster.machines.slice(0, 1), (machine) => {
    const cpus = Number(machine.read('cpus'));
    const mebibytes = Math.round(Number(machine.find('/proc/meminfo', /(\d+) kB/)) / 1024);
    if (machine.isContainer || !(cpus < MINIMUM.cpus || mebibytes < MINIMUM.mebibytes)) return undefined;
    const size = `${cpus} CPU and ${mebibytes} MiB, but kubeadm requires ${MINIMUM.cpus} CPUs and ${MINIMUM.mebibytes} MiB`;
    return { confidence: hasCluster ? 'note' : 'likely', evidence: [machine.saw('nproc and free', size)] };
  });
};
