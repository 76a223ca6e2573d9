import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { ensureMicromamba, micromambaChecksumUrl } from '../../../dist/artifacts/bundle/packages/micromamba.js';
import { sha256 } from '../../../dist/util/files.js';
import { runProgram } from '../../../dist/util/programs.js';
import { temporaryFolder } from '../../helpers/command.js';
import { unless } from '../../helpers/host.js';
import { serve } from '../../helpers/server.js';

const test = unless(
  ava.serial,
  process.platform !== 'linux' && 'needs Linux',
  existsSync('/usr/bin/micromamba') && "the system's micromamba cannot be hidden",
);
const PROGRAM = '#!/bin/sh\necho downloaded\n';
process.env.LAB_CACHE = temporaryFolder();
process.env.PATH = temporaryFolder();

async function publish(t, program) {
  const { url } = await serve(t, (request, response) =>
    response.end(request.url.endsWith('.sha256') ? sha256(PROGRAM) : program),
  );
  process.env.LAB_MIRRORS = `github.com=${url}`;
}

const ensure = () => ensureMicromamba(temporaryFolder(), true, () => {});

test('a micromamba with the wrong checksum is refused', async (t) => {
  await publish(t, 'something else');
  await t.throwsAsync(ensure(), { message: /micromamba-linux-\w+ has the wrong checksum/ });
});

test('a host without micromamba gets one that runs', async (t) => {
  await publish(t, PROGRAM);
  t.regex(micromambaChecksumUrl(), /^https:\/\/github.com\/mamba-org\/.*\.sha256$/);
  t.is(await runProgram([await ensure()]), 'downloaded');
});

test("the host's own micromamba is used, and no host is asked", async (t) => {
  const own = path.join(process.env.PATH, 'micromamba');
  await writeFile(own, PROGRAM, { mode: 0o755 });
  t.is(micromambaChecksumUrl(), undefined);
  t.is(await ensure(), own);
});
