import { certificatesOn } from '../../facts/view/certificates.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';

// kubeadm's certificates are valid from this many seconds before they were created.
const HARMLESS_SECONDS = 300;

export const inCluster: LiveRule = (cluster) => {
  const now = Date.parse(cluster.facts.taken);
  const valid = cluster.machines
    .flatMap(certificatesOn)
    .map(({ file, certificate }) => ({
      file,
      from: Date.parse(certificate.validFrom),
      to: Date.parse(certificate.validTo),
    }))
    .filter(({ from, to }) => from <= now && now <= to);
  const [newest] = valid.toSorted((a, b) => b.from - a.from);
  const [firstToExpire] = valid.toSorted((a, b) => a.to - b.to);
  return (
    onEach(cluster.machines, (machine) => {
      const ahead = machine.facts.clockAheadSeconds;
      if (Math.abs(ahead) <= HARMLESS_SECONDS) return undefined;
      const theirNow = now + ahead * 1000;
      const invalid = [newest, firstToExpire].find((one) => one && (theirNow < one.from || one.to < theirNow));
      const offset = `${Math.round(Math.abs(ahead) / 60)} minutes ${ahead > 0 ? 'ahead' : 'behind'}`;
      return {
        confidence: invalid ? 'certain' : 'note',
        evidence: [
          machine.saw('date', `its clock is ${offset}${invalid ? `, so ${invalid.file} is not valid there` : ''}`),
          ...machine.quote('journal kubelet', /expired or is not yet valid/),
        ],
      };
    }) ?? fromApiError(cluster, /not yet valid.* is before /)
  );
};
