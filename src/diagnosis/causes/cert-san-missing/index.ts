import type { Cause } from '../cause.js';
import { certain, likely, possible, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 330,
  title: "The API server's certificate lacks the address that is dialled",
  chain: [
    'The certificate lists the names and addresses that kubeadm knew of.',
    'A client comes by another, such as a public address, a load balancer or a forwarded port, and refuses the certificate.',
  ],
  fix: [
    {
      on: 'each control plane',
      to: 'Issue it again with that name, and restart the API server. If you gave init --service-cidr or --control-plane-endpoint, repeat them.',
      run: [
        'mv /etc/kubernetes/pki/apiserver.crt /etc/kubernetes/pki/apiserver.key /root/',
        'kubeadm init phase certs apiserver --apiserver-advertise-address=<control-plane-address> --apiserver-cert-extra-sans=<dialled-name>',
        'crictl ps --quiet --name kube-apiserver | xargs -r crictl stop',
      ],
    },
  ],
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
