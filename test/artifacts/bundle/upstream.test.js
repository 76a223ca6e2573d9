import test from 'ava';
import { releaseFiles } from '../../../dist/config/bundle-files.js';
import { formatReference, parseReference } from '../../../dist/config/plan/reference.js';
import { hostArchitecture } from '../../../dist/util/platform.js';
import { planOf } from '../../helpers/plans.js';

test('the bundle has a kubectl for the host', (t) => {
  const forHost = (platform) =>
    releaseFiles(planOf('kubernetes: 1.36.4'), platform)
      .filter(({ files }) => files[0].startsWith('host/'))
      .map(({ url }) => url);
  const release = 'https://dl.k8s.io/release/v1.36.4/bin';
  t.deepEqual(forHost('darwin'), [`${release}/darwin/${hostArchitecture()}/kubectl`]);
  t.deepEqual(forHost('win32'), [`${release}/windows/${hostArchitecture()}/kubectl.exe`]);
  t.deepEqual(forHost('linux'), []);
});

test('a lab downloads the tool versions that it has stored', (t) => {
  const plan = structuredClone(planOf(''));
  plan.versions.tools.runc = '1.0.0';
  t.regex(releaseFiles(plan).find(({ files }) => files[0] === 'bin/runc').url, /\/v1\.0\.0\/runc/);
});

test('references are read as Docker reads them', (t) => {
  const digest = `sha256:${'a'.repeat(64)}`;
  const meanings = {
    busybox: 'docker.io/library/busybox:latest',
    'flannel/flannel:v1': 'docker.io/flannel/flannel:v1',
    'localhost:5000/a/b:c': 'localhost:5000/a/b:c',
    [`ghcr.io/a/b:v1@${digest}`]: `ghcr.io/a/b@${digest}`,
  };
  for (const [written, meant] of Object.entries(meanings)) t.is(formatReference(parseReference(written)), meant);
  for (const wrong of ['', 'A/b', 'a b', 'a/../b', 'a:']) t.is(parseReference(wrong), undefined, wrong);
});
