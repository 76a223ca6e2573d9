import { certificatesOn } from '../../facts/view/certificates.js';
import { copyAdminConf } from '../live-fixes.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    // By both clocks, since the wrong one may be that of the computer that collected the facts.
    const now = Date.parse(cluster.facts.taken) + Math.min(0, machine.facts.clockAheadSeconds) * 1000;
    const expired = certificatesOn(machine).filter(({ certificate }) => Date.parse(certificate.validTo) < now);
    if (expired.length === 0) return undefined;
    const renew = {
      on: machine.name,
      to: 'Renew the certificates, and restart the programs that hold the old ones.',
      run: ['kubeadm certs renew all', "pkill -x 'kube-apiserver|kube-controller|kube-scheduler|etcd'"],
    };
    return {
      confidence: 'certain',
      evidence: expired.map(({ file, certificate }) => machine.saw(file, `expired on ${certificate.validTo}`)),
      fix: machine.isControlPlane ? [renew, copyAdminConf(machine)] : undefined,
    };
  }) ?? fromApiError(cluster, /certificate has expired.* is after /);
