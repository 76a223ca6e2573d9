// Compiles src/ into dist/, and bundles the command into dist/bin/. Loading its thousand modules one by one would
// cost every command a second, and the bundle is also what runs from a USB stick.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';

process.chdir(path.join(import.meta.dirname, '..'));
rmSync('dist', { recursive: true, force: true });
try {
  const tsc = path.join(path.dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
} catch (error) {
  process.exit(error.status ?? 1);
}

const { metafile } = await build({
  entryPoints: {
    lab: 'dist/app/cli/main.js',
    privileged: 'dist/machines/providers/container/privileged/main.js',
    supervisor: 'dist/machines/providers/container/privileged/supervisor.js',
    relay: 'dist/machines/host/relay.js',
    switch: 'dist/machines/providers/qemu/switch-main.js',
    bridge: 'dist/machines/providers/qemu/bridge.js',
  },
  outdir: 'dist/bin',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Names stay, for LAB_DEBUG's stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  logLevel: 'error',
  // ssh2 does without its compiled parts, which would fit only this computer.
  external: ['*.node', 'cpu-features'],
  // What the CommonJS libraries expect to find.
  banner: {
    js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
  },
  define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
});
// The terminal in the pages of `lab class serve`.
const { metafile: terminal } = await build({
  stdin: {
    contents: "export * from '@xterm/xterm'; export * from '@xterm/addon-fit'; import '@xterm/xterm/css/xterm.css';",
    resolveDir: '.',
  },
  outfile: 'dist/bin/xterm.js',
  bundle: true,
  format: 'esm',
  minifyWhitespace: true,
  metafile: true,
  logLevel: 'error',
});
copyFileSync('node_modules/@ruby/prism/src/prism.wasm', 'dist/bin/prism.wasm');
writeFileSync('dist/bin/LICENSES.txt', licencesOf(Object.keys({ ...metafile.inputs, ...terminal.inputs })));

function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((file) => /^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const entries = [...folders].sort().map((folder) => {
    const read = (file) => readFileSync(path.join(folder, file), 'utf8');
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(folder).filter((file) => /^licen[sc]e/i.test(file));
    return [`== ${name} ${version}`, ...(texts.length > 0 ? texts.map(read) : [license])].join('\n\n');
  });
  return `The files in this folder hold copies of these libraries.\n\n${entries.join('\n\n')}`;
}
