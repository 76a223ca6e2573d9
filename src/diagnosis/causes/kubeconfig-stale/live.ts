import { hostOf } from '../../facts/view/addresses.js';
import { CA_FILE, certificateIn, embeddedCertificate, userKubeconfig } from '../../facts/view/certificates.js';
import { copyAdminConf } from '../live-fixes.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.controlPlanes, (machine) => {
    const file = userKubeconfig(machine);
    // A file with several clusters holds other clusters' certificates rightly.
    if (machine.lines(file).filter((line) => line.includes('server:')).length !== 1) return undefined;
    const ca = certificateIn(machine, CA_FILE);
    const trusted = embeddedCertificate(machine, file, 'certificate-authority-data');
    const client = embeddedCertificate(machine, file, 'client-certificate-data');
    const faults = [
      ca &&
        trusted &&
        !trusted.publicKey.equals(ca.publicKey) &&
        `it trusts a CA of ${trusted.validFrom}, which is not ${CA_FILE}`,
      ca && client && !client.verify(ca.publicKey) && `its user's certificate was not signed by ${CA_FILE}`,
    ].filter((fault) => typeof fault === 'string');
    if (faults.length === 0) return undefined;
    // One that dials another host may be meant for another cluster.
    const host = hostOf(machine.find(file, /server: *["']?([^\s"']+)/) ?? '');
    const dialsThisCluster = machine.network.has(host) || host === hostOf(cluster.apiServer ?? '');
    return {
      confidence: dialsThisCluster ? 'certain' : 'possible',
      evidence: faults.map((fault) => machine.saw(file, fault)),
      fix: [copyAdminConf(machine)],
    };
  }) ?? fromApiError(cluster, /certificate signed by unknown authority/);
