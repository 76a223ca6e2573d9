import test from 'ava';
import { redact } from '../../dist/util/redact.js';

const CERTIFICATE_KEY = 'c0ffee12'.repeat(8);
const encodedKey = (kind) => Buffer.from(`-----BEGIN ${kind}PRIVATE KEY-----\nhunter2`).toString('base64');

const SECRETS = {
  'HTTPS_PROXY=http://me:hunter2@proxy:3128': 'HTTPS_PROXY=http://[secret]@proxy:3128',
  'HTTPS_PROXY=me:hunter2@proxy:3128': 'HTTPS_PROXY=[secret]@proxy:3128',
  'Environment="HTTP_PROXY=CORP\\me:hun@ter2@10.1.1.1:3128"': 'Environment="HTTP_PROXY=[secret]@10.1.1.1:3128"',
  'proxy: me@example.edu:hunter2@proxy': 'proxy: [secret]@proxy',
  'http://me:hun/ter#2@proxy:3128/': 'http://[secret]@proxy:3128/',
  'git clone https://hunter2@git.example/a.git': 'git clone https://[secret]@git.example/a.git',
  'https://me:hunter2@[fd00::1]:3128': 'https://[secret]@[fd00::1]:3128',
  'users:\n- name: a\n  user:\n    token: opaque': 'users:\n- name: a\n  user:\n    token: [secret]',
  'user: {token: opaque }': 'user: {token: [secret] }',
  'my token: a1b2c3d4e5 is refused': 'my token: [secret] is refused',
  'Authorization: Basic bWU6aHVudGVyMg==': 'Authorization: Basic [secret]',
  '> Proxy-Authorization: NTLM TlRMTVNT': '> Proxy-Authorization: NTLM [secret]',
  '-H "Authorization: Bearer abc"': '-H "Authorization: Bearer [secret]"',
  [`Using certificate key:\n${CERTIFICATE_KEY}\n[mark]`]: 'Using certificate key:\n[secret]\n[mark]',
  [`Using certificate key: ${CERTIFICATE_KEY}`]: 'Using certificate key: [secret]',
  [`--control-plane --certificate-key ${CERTIFICATE_KEY}`]: '--control-plane --certificate-key [secret]',
  [`certificateKey: "${CERTIFICATE_KEY}"`]: 'certificateKey: "[secret]"',
  '--token abc123.0123456789abcdef --x': '--token abc123.[secret] --x',
  '--docker-password hunter2 --x': '--docker-password [secret] --x',
  "export DB_PASSWORD='two words'": "export DB_PASSWORD='[secret]'",
  'AWS_SECRET_ACCESS_KEY=hunter2': 'AWS_SECRET_ACCESS_KEY=[secret]',
  'GET /v2/?access_token=hunter2': 'GET /v2/?access_token=[secret]',
  '  password = "hunter2"': '  password = "[secret]"',
  'curl -u me:hunter2 https://a.example': 'curl -u me:[secret] https://a.example',
  'sshpass -p hunter2 ssh w1': 'sshpass -p [secret] ssh w1',
  'ansible_ssh_pass: hunter2': 'ansible_ssh_pass: [secret]',
  '- name: DB_PASSWORD\n  value: hunter2': '- name: DB_PASSWORD\n  value: [secret]',
  '{"auths": {"a": {"auth": "bWU6"}}}': '{"auths": {"a": {"auth": "[secret]"}}}',
  '{"k8s_auth_token": "abc", "password": "p\\"w x"}': '{"k8s_auth_token": "[secret]", "password": "[secret]"}',
  'client-key-data: LS0t': 'client-key-data: [secret]',
  ...Object.fromEntries(['', 'RSA ', 'EC ', 'OPENSSH '].map((kind) => [`a: ${encodedKey(kind)}`, 'a: [secret]'])),
  '-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nMIIE\n-----END':
    '-----BEGIN RSA PRIVATE KEY-----[secret]-----END',
};

// Rules find causes in these, so they must stay unchanged.
const EVIDENCE = [
  'failed to fetch token: Post "https://192.168.56.11:6443/api/v1/x": dial tcp: i/o timeout',
  'failed to get token: Unauthorized',
  'could not find a JWS signature in the cluster-info ConfigMap for token ID "abc123"',
  'automountServiceAccountToken: false',
  '--enable-bootstrap-token-auth=true --token-ttl=0 --tls-private-key-file=/etc/kubernetes/pki/apiserver.key',
  `--discovery-token-ca-cert-hash sha256:${CERTIFICATE_KEY}`,
  `docker-pullable://nginx@sha256:${CERTIFICATE_KEY} nginx:1.27@sha256:${CERTIFICATE_KEY}`,
  '3: eth0@if5: <UP> 4:veth1@if2',
  'vagrant@cp1:~$ ssh vagrant@w1',
  '{"name":"kubernetes-admin@kubernetes"}',
  '0::/user.slice/user-1000.slice/user@1000.service',
  'https://a.example:8443/people/@me',
  'authorization:\n  mode: Webhook',
  'secret:\n  secretName: a',
  'docker run -u 1000:1000 busybox',
  '-A KUBE-SEP -p tcp -j DNAT --to-destination 10.244.1.2:53',
];

test('credentials are removed, and a second pass changes nothing', (t) => {
  for (const [text, clean] of Object.entries(SECRETS)) {
    t.is(redact(text), clean);
    t.is(redact(clean), clean);
  }
});

test('messages and settings that only look like credentials stay', (t) => {
  for (const text of EVIDENCE) t.is(redact(text), text);
});
