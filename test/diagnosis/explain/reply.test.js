import test from 'ava';
import { CAUSES } from '../../../dist/diagnosis/causes/index.js';
import { explain } from '../../../dist/diagnosis/explain/index.js';
import { PLACEHOLDERS } from '../../../dist/diagnosis/explain/placeholders.js';
import { replyTo } from '../../../dist/diagnosis/explain/reply.js';
import { lines, SERVICE_TIMEOUT } from './helpers.js';

const reply = (...text) => replyTo(explain(lines(...text)));

test('a reply says where to run what, with the addresses of the post', (t) => {
  t.snapshot(reply('kubeadm init --apiserver-advertise-address=192.168.56.10 --pod-network-cidr=192.168.0.0/16'));
});

test('a reply to an undecided post begins with the check', (t) => {
  t.snapshot(reply('Two VMs under Vagrant, and a pod on the worker gets:', SERVICE_TIMEOUT));
});

test('every reply says that a tool wrote it, and none needs lab', (t) => {
  for (const text of [reply('Hello'), reply(SERVICE_TIMEOUT)]) t.regex(text, /\n_A tool .* wrote this reply.*_$/);
  for (const { id, fix, test: check } of CAUSES)
    t.notRegex([...fix().flatMap(({ run }) => run), check.run].join('\n'), /\blab\b/, id);
});

test('secrets are not quoted', (t) => {
  const text = reply(
    '$ kubeadm join 10.0.2.15:6443 --token abc123.s3cr3ts3cr3ts3cr --certificate-key s3cr3t --discovery-token-ca-cert-hash sha256:00',
    'The connection to the server 10.0.2.15:6443 was refused, with Bearer s3cr3t and --token=s3cr3t',
    '[WARNING HTTPProxy]: Connection to "https://10.0.2.15" uses proxy "http://ann:s3cr3t@proxy:3128".',
  );
  t.regex(text, /\[secret\]@proxy/);
  t.regex(text, /Bearer \[secret\]/);
  t.notRegex(text, /s3cr/);
});

test("only the steps for the poster's software are given", (t) => {
  const text = reply('calico-node says: Using autodetected IPv4 address on interface eth0: 10.0.2.15/24');
  t.regex(text, /IP_AUTODETECTION_METHOD/);
  t.notRegex(text, /--iface=/);
});

test('nothing but a plain word gets from a post into a command', (t) => {
  const fixFor = (name) =>
    explain(`Unable to connect to the server: x509: certificate is valid for 10.96.0.1, not ${name}`).findings[0].fix;
  t.regex(fixFor('api.example.org;reboot'), /extra-sans <control-plane-address>,api\.example\.org \|\| /);
  t.regex(fixFor('203.xxx.xxx.xxx'), /extra-sans <control-plane-address>,<missing-name> \|\| /);
});

test('every placeholder in a step has a meaning, and every meaning is used', (t) => {
  const texts = CAUSES.flatMap(({ fix, test: check }) => [...fix().flatMap(({ to, run }) => [to, ...run]), check.run]);
  const used = new Set(texts.join().match(/(?<=<)[a-z-]+(?=>)/g));
  t.deepEqual([...used].sort(), Object.keys(PLACEHOLDERS).sort());
});
