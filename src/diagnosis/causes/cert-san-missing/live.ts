import type { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { shellQuote } from '../../../util/text.js';
import { hostOf } from '../../facts/view/addresses.js';
import { API_CERTIFICATE, certificateIn, embeddedCertificate, kubeconfigsOn } from '../../facts/view/certificates.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import { fromApiError, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

interface Client {
  machine: Machine;
  file: string;
  host: string;
}

export const inCluster: LiveRule = (cluster) => {
  const byHost = groupBy(cluster.machines.flatMap(clientsOn), ({ host }) => host);
  const nodesAt = groupBy(cluster.nodes, ({ address }) => address);
  const endpoint = hostOf(cluster.apiServer ?? '');
  // Any control plane may be behind a host that is no node's own, such as a load balancer.
  const sharedHosts = [...byHost.keys()].filter((host) => cluster.holdersOf(host).length !== 1 && !nodesAt.has(host));
  return (
    onEach(cluster.controlPlanes, (machine) => {
      const certificate = certificateIn(machine, API_CERTIFICATE);
      if (!certificate) return undefined;
      const refused = [...new Set([...machine.network.addresses, ...sharedHosts])]
        .filter((host) => !covers(certificate, host))
        .flatMap((host) => byHost.get(host) ?? [])
        .filter((client) => trusts(client, certificate));
      if (refused.length === 0) return undefined;
      const had = (certificate.subjectAltName ?? '').split(', ').map((name) => name.replace(/^[^:]*:/, ''));
      // Any other host may be a typing mistake, which no certificate would fix.
      const leadsHere = refused.some(({ host }) => host === endpoint || machine.network.has(host));
      return {
        confidence: leadsHere ? 'certain' : 'likely',
        evidence: [
          machine.saw(API_CERTIFICATE, `the certificate is valid for ${had.join(', ')}`),
          ...refused.slice(0, 3).map((client) => client.machine.saw(client.file, `it connects to ${client.host}`)),
        ],
        fix: fix({
          node: machine.name,
          services: cluster.serviceRange,
          names: listed([...refused.map(({ host }) => host), ...had]),
        }),
      };
    }) ?? fromApiError(cluster, /certificate is valid for .*, not /)
  );
};

/** kubeadm adds the names of the kubernetes Service itself. */
const listed = (hosts: string[]): string =>
  shellQuote([...new Set(hosts)].filter((name) => !name.startsWith('kubernetes')).join(','));

function clientsOn(machine: Machine): Client[] {
  return kubeconfigsOn(machine).flatMap((file) => {
    const servers = machine.lines(file).flatMap((line) => /server: *["']?(https:[^\s"']+)/.exec(line)?.[1] ?? []);
    // The address does not matter if the file has several clusters or its own TLS settings.
    const isPlain = servers.length === 1 && !/tls-server-name|insecure-skip-tls-verify: *true/.test(machine.read(file));
    return isPlain ? [{ machine, file, host: hostOf(servers[0] ?? '') }] : [];
  });
}

function covers(certificate: X509Certificate, host: string): boolean {
  // Neither call takes a zone, as in fe80::1%eth1, or a control character.
  const name = host.replace(/[^\w.:-].*/s, '');
  return (isIP(name) ? certificate.checkIP(name) : certificate.checkHost(name)) !== undefined;
}

/** A kubeconfig with another CA is for another cluster. */
function trusts({ machine, file }: Client, certificate: X509Certificate): boolean {
  const ca = embeddedCertificate(machine, file, 'certificate-authority-data');
  return !ca || certificate.verify(ca.publicKey);
}
