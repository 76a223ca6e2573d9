import type { Cause } from '../cause.js';
import { certain, likely, possible, unless } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 330,
  title: "The API server's certificate does not list the address that clients use",
  chain: [
    'The certificate lists only the names and addresses that kubeadm knew.',
    'A client uses another address, such as a public address, a load balancer or a forwarded port. So it rejects the certificate.',
  ],
  fix,
  test: {
    on: 'the control plane',
    run: 'openssl x509 -in /etc/kubernetes/pki/apiserver.crt -noout -ext subjectAltName',
    expect: 'The name or address in your kubeconfig is not listed.',
  },
  inCluster,
  inPost: ({ printed, circumstances, isOnTopic }) => {
    // Kubelets, etcd, webhooks, registries and ingresses have certificates of their own.
    const refusals = printed(/certificate is valid for (.{1,400}?), not ./).filter(
      ({ at }) =>
        !/:10250|:23[78]\d|webhook|pull|registry|ingress|\.svc,/i.test(at.text.replace('kubernetes.default.svc', '')),
    );
    const ofApi = refusals.filter(
      ({ groups: [names = ''], at }) =>
        /kubernetes\.default|(?<!127\.0)\.0\.1(?!\d)/.test(names) ||
        /:6443|Unable to connect to the server/.test(at.text),
    );
    return certain(unless(circumstances.afterMove, ofApi)) ?? likely(ofApi) ?? possible(isOnTopic ? refusals : []);
  },
};
