import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import anyTest from 'ava';
import { execa } from 'execa';
import { create as createTar } from 'tar';
import { releaseFiles } from '../../../dist/config/bundle-files.js';
import { parseLabFile } from '../../../dist/config/labfile/index.js';
import { planLab } from '../../../dist/config/plan/index.js';
import { renderLab } from '../../../dist/config/render/index.js';
import { sha256 } from '../../../dist/util/files.js';

const test = process.platform === 'linux' ? anyTest : (title, body) => anyTest.skip(`${title} (needs Linux)`, body);

const planOf = (text, environment) => planLab(parseLabFile(text, 'demo.yaml'), environment).plan;
const codeOf = (readme) => [...readme.matchAll(/^```sh\n(.*?)^```/gms)].map(([, code]) => code).join('');

for (const provider of ['virtualbox', 'libvirt', 'container']) {
  test(`${provider}: the README's commands are shell, and name only files that are rendered`, async (t) => {
    const labs = ['', 'cni: vxlan\ncontrolPlanes: 3', 'os: flatcar', 'workers: 0\ncni: none', 'box: {name: a/b}'];
    for (const source of ['upstream', 'packages']) {
      for (const text of labs) {
        const files = renderLab(planOf(text, { provider, source }));
        await execa('sh', ['-n'], { input: codeOf(files['README.md']) + files['install.sh'] });
        const named = `${codeOf(files['README.md'])}${files.Vagrantfile}`.match(/nodes\/\w+\/\w+\.(iso|ign|sh)/g);
        t.deepEqual(
          named.filter((file) => !files[file]),
          [],
        );
        t.false(Object.values(files).some((content) => content.includes('PRIVATE KEY')));
      }
    }
  });
}

/** Serves each release file of this architecture. A program's content is its own name. */
async function serveReleases(folder, releases) {
  const served = new Map();
  for (const { url, checksumUrl, files } of releases) {
    const members = files.map((file) => `./deep/${basename(file)}`);
    await mkdir(join(folder, 'deep'), { recursive: true });
    for (const member of members) await writeFile(join(folder, member), basename(member));
    const body = /gz$/.test(url)
      ? createTar({ cwd: folder, gzip: true, sync: true }, members).read()
      : basename(files[0]);
    served.set(url, body).set(checksumUrl, `${sha256(body)}  ${basename(url)}\n`);
  }
  const server = createServer(({ url }, response) => response.end(served.get(`https:/${url}`)));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { served, origin: `http://127.0.0.1:${server.address().port}` };
}

test('install.sh downloads each program, and stops at a wrong checksum', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'lab-by-hand-'));
  t.teardown(() => rm(folder, { recursive: true }));
  const plan = planOf('', { source: 'upstream' });
  const releases = releaseFiles(plan, 'linux');
  const { served, origin } = await serveReleases(folder, releases);
  // Only the downloads are run: the rest would install into this computer.
  const downloads = /^mkdir bin cni$.*^esac$/ms.exec(renderLab(plan)['install.sh'])[0].replaceAll('https:/', origin);
  const download = async () => {
    const cwd = await mkdtemp(join(folder, 'node-'));
    await execa('sh', ['-eu', '-c', downloads], { cwd, env: { no_proxy: '*' } });
    return cwd;
  };

  const node = await download();
  const expected = releases.flatMap(({ files }) => files);
  t.deepEqual((await readdir(node, { recursive: true })).sort(), ['bin', 'cni', ...expected].sort());
  for (const file of expected) t.is(await readFile(join(node, file), 'utf8'), basename(file));

  served.set(releases[0].url, 'changed on the way');
  t.regex((await t.throwsAsync(download())).stderr, /does not have its published checksum/);
});
