import anyTest from 'ava';
import { execa } from 'execa';
import { parseLabFile } from '../../../dist/config/labfile/index.js';
import { planLab } from '../../../dist/config/plan/index.js';
import { renderSeed } from '../../../dist/config/render/cloud-init.js';
import { renderSetupFile } from '../../../dist/config/render/first-boot.js';
import { renderIgnition } from '../../../dist/config/render/ignition.js';
import { isoImage } from '../../../dist/config/render/iso9660.js';
import { describeNode } from '../../../dist/config/render/node-setup.js';
import { findProgram } from '../../../dist/util/programs.js';

// bsdtar comes with Vagrant.
const test = findProgram('bsdtar') ? anyTest : (title, body) => anyTest.skip(`${title} (needs bsdtar)`, body);

const CREDENTIALS = {
  authorizedKey: "ssh-ed25519 AAAA it's me",
  hostKey: { private: 'a\nb\n', public: 'ssh-ed25519 BBBB' },
};

const planOf = (text) => planLab(parseLabFile(text, 'demo.yaml'), { provider: 'virtualbox' }).plan;
const shell = (script, ...args) => execa('sh', ['-c', script, 'sh', ...args], { stripFinalNewline: false });

/** The files of a CD image, as libarchive reads them. */
async function filesOn(image, ...options) {
  // libarchive looks 48 KiB ahead to detect a CD.
  const input = Buffer.concat([image, Buffer.alloc(2 ** 16)]);
  const bsdtar = (...args) => execa('bsdtar', [...options, '-f', '-', ...args], { input, stripFinalNewline: false });
  const names = (await bsdtar('-t')).stdout.split('\n').filter((name) => name.length > 1);
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, (await bsdtar('-xO', name)).stdout])));
}

test('the seed is a CD labelled cidata that holds the files of cloud-init', async (t) => {
  const plan = planOf('');
  const image = renderSetupFile(plan, plan.nodes[0], CREDENTIALS);
  t.deepEqual(await filesOn(image), renderSeed(plan, plan.nodes[0], CREDENTIALS));
  t.is(image.toString('ascii', 0x8028, 0x8048).trimEnd(), 'cidata');
});

test("files of any length are read back unchanged, under Joliet's names and plain ones", async (t) => {
  const [under, exact, over] = [2047, 2048, 2049].map((length) => 'x'.repeat(length));
  const image = isoImage('test', { 'z-under': under, exact, over, odd: 'é\n' });
  t.deepEqual(await filesOn(image), { 'z-under': under, exact, over, odd: 'é\n' });
  t.deepEqual(await filesOn(image, '--options', '!joliet'), { Z_UNDER: under, EXACT: exact, OVER: over, ODD: 'é\n' });
});

test("a box's script writes each of the node's files as cloud-init would", async (t) => {
  const plan = planOf('cni: vxlan\nbox: {name: bento/debian-13}');
  const script = renderSetupFile(plan, plan.nodes[0], CREDENTIALS);
  await execa('sh', ['-n'], { input: script });
  // Only the script's list of files is run, with a `put` that prints.
  const list = script.slice(script.search(/^put \d/m), script.search(/^chown /m));
  const written = (await shell(`put() { printf '%s\\0' "$1 $2 $3"; }\n${list}`)).stdout.split('\0');
  for (const { mode, path, content } of describeNode(plan, plan.nodes[0]).files) {
    t.true(written.includes(`${mode} ${path} ${content}`), path);
  }
  t.true(written.includes(`0600 /home/lab/.ssh/authorized_keys ${CREDENTIALS.authorizedKey}\n`));
  t.true(written.includes('0600 /etc/ssh/ssh_host_ed25519_key a\nb\n'));
});

test("Flatcar's script on VirtualBox contains the complete Ignition file, which is over 1,024 bytes", async (t) => {
  const plan = planOf('os: flatcar');
  const script = renderSetupFile(plan, plan.nodes[0], CREDENTIALS);
  await execa('sh', ['-n'], { input: script });
  const { stdout } = await shell(/printf .*(?= >\/run\/lab\.ign)/s.exec(script)[0]);
  t.is(stdout, renderIgnition(plan, plan.nodes[0], CREDENTIALS));
  t.true(stdout.length > 1024);
});
