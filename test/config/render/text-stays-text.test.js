import test from 'ava';
import { execaSync } from 'execa';
import { parseAllDocuments } from 'yaml';
import { ProblemsError, render } from '../../../dist/index.js';
import { lacking, unless } from '../../helpers/host.js';

const CHECKSUM = 'a'.repeat(64);
const TEXTS = ['it\'s "so', '#{exit}', '$(exit)`exit`', 'a\nINTRUDER: 1', '../../up'];
const PLACES = {
  name: (name) => ({ name }),
  description: (description) => ({ description }),
  kubernetes: (kubernetes) => ({ kubernetes }),
  'box.name': (name) => ({ box: { name } }),
  'box.url': (url) => ({ box: { url, checksum: CHECKSUM } }),
  'box.user': (user) => ({ box: { name: 'box', user } }),
  'a node': (node) => ({ nodes: { [node]: {} } }),
  'an address': (address) => ({ nodes: { w1: { address } } }),
  'a range': (pods) => ({ network: { pods } }),
  'a resolver': (resolver) => ({ network: { dns: [resolver] } }),
  "a port's node": (node) => ({ ports: [{ node, guest: 80 }] }),
  'an image': (flannel) => ({ images: { flannel } }),
  'an archive': (name) => ({ images: { probe: `./${name}.tar` } }),
  'an extra image': (image) => ({ extraImages: [image] }),
  'an extra archive': (name) => ({ extraImages: [`./${name}.tar`] }),
  'a manifest': (file) => ({ manifests: [file] }),
  "Calico's manifest": (manifest) => ({ cni: 'calico', calico: { manifest } }),
  'a patch': (name) => ({ kubeadmPatches: [JSON.stringify({ kind: 'ClusterConfiguration', clusterName: name })] }),
};

function filesOrRefusal(t, spec) {
  try {
    return render(JSON.stringify(spec));
  } catch (error) {
    t.true(error instanceof ProblemsError, error.stack);
    return {};
  }
}

for (const [place, specWith] of Object.entries(PLACES)) {
  unless(test, lacking('bash'))(`quotes, code, newlines and ../ in ${place} stay text, or are refused`, (t) => {
    for (const text of TEXTS) {
      for (const [name, content] of Object.entries(filesOrRefusal(t, specWith(text)))) {
        const where = `${JSON.stringify(text)} in ${name}`;
        t.notRegex(name, /\.\.|^\//, where);
        if (typeof content !== 'string' || !/exit\}|\(exit|"so|INTRUDER/.test(content)) continue;
        t.notRegex(content, /^INTRUDER/m, where);
        if (name === 'Vagrantfile') t.notRegex(content, /^(?!\s*#).*(?<!\\)#\{exit/m, where);
        if (/\.yaml$|user-data$/.test(name))
          t.deepEqual(
            parseAllDocuments(content).flatMap(({ errors }) => errors),
            [],
            where,
          );
        if (name.endsWith('.sh')) t.is(execaSync('bash', ['-n'], { input: content, reject: false }).stderr, '', where);
      }
    }
  });
}
