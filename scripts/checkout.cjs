// Gets a checkout ready to run. It uses nothing but Node, because the dependencies may not be there yet.
const { spawnSync } = require('node:child_process');
const { existsSync, readdirSync, statSync, utimesSync, writeFileSync } = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');

function prepareCheckout() {
  update('node_modules/.package-lock.json', ['package-lock.json'], () => {
    console.error('Installing the dependencies.');
    npmOrExit('ci --ignore-scripts --no-audit --no-fund --include=dev');
  });
  const sources = readdirSync(path.join(root, 'src'), { recursive: true }).map((file) => path.join('src', file));
  update('dist/.built', sources, () => {
    console.error('Building.');
    npmOrExit('run --silent build');
    writeFileSync(path.join(root, 'dist/.built'), '');
  });
}

/** Through a shell, which on Windows finds npm.cmd. npm's output goes to standard error: standard output is lab's. */
function npm(args, options) {
  return spawnSync(`npm ${args}`, { cwd: root, shell: true, stdio: [0, 2, 2], ...options });
}

function npmOrExit(args) {
  const { status } = npm(args);
  if (status !== 0) process.exit(status || 1);
}

/** Calls `make` if the product is missing, or older than one of its sources. */
function update(product, sources, make) {
  const changed = (file) => (existsSync(path.join(root, file)) ? statSync(path.join(root, file)).mtimeMs : -Infinity);
  const newest = Math.max(...sources.map(changed));
  if (changed(product) >= newest) return;
  make();
  // A ZIP's times have no time zone, so its files can be hours in the future. Every run would then start over.
  if (changed(product) < newest) utimesSync(path.join(root, product), new Date(), new Date(newest + 1000));
}

module.exports = { prepareCheckout, npm, npmOrExit };
