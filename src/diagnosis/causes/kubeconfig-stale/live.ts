import { hostOf } from '../../facts/view/addresses.js';
import { CA_FILE, certificateIn, embeddedCertificate, userKubeconfig } from '../../facts/view/certificates.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';
import { copyAdminConf } from '../steps.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.controlPlanes, (machine) => {
    const file = userKubeconfig(machine);
    // A file with several clusters correctly has other clusters' certificates.
    if (machine.lines(file).filter((line) => line.includes('server:')).length !== 1) return undefined;
    const ca = certificateIn(machine, CA_FILE);
    const trusted = embeddedCertificate(machine, file, 'certificate-authority-data');
    const client = embeddedCertificate(machine, file, 'client-certificate-data');
    const faults = [
      ca &&
        trusted &&
        !trusted.publicKey.equals(ca.publicKey) &&
        `it trusts a CA that was created on ${trusted.validFrom}, which is not ${CA_FILE}`,
      ca && client && !client.verify(ca.publicKey) && `its user's certificate was not signed by ${CA_FILE}`,
    ].filter((fault) => typeof fault === 'string');
    if (faults.length === 0) return undefined;
    // A file with another host may be for another cluster.
    const host = hostOf(machine.find(file, /server: *["']?([^\s"']+)/) ?? '');
    const isForThisCluster = machine.network.has(host) || host === hostOf(cluster.apiServer ?? '');
    return {
      confidence: isForThisCluster ? 'certain' : 'possible',
      evidence: faults.map((fault) => machine.saw(file, fault)),
      fix: copyAdminConf({ node: machine.name, home: machine.read('home') }),
    };
  }) ?? fromApiError(cluster, /certificate signed by unknown authority/);
