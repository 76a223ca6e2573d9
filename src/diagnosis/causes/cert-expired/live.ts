import { certificatesOn } from '../../facts/view/certificates.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    // Expired by both clocks, because the computer that collected the facts may have the wrong time.
    const now = Date.parse(cluster.facts.taken) + Math.min(0, machine.facts.clockAheadSeconds) * 1000;
    const expired = certificatesOn(machine).filter(({ certificate }) => Date.parse(certificate.validTo) < now);
    if (expired.length === 0) return undefined;
    return {
      confidence: 'certain',
      evidence: expired.map(({ file, certificate }) => machine.saw(file, `expired on ${certificate.validTo}`)),
      fix: machine.isControlPlane ? fix({ node: machine.name, home: machine.read('home') }) : undefined,
    };
  }) ?? fromApiError(cluster, /certificate has expired.* is after /);
