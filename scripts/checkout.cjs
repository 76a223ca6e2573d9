// Gets a checkout ready to run. It uses nothing but Node, because the dependencies may not be there yet.
const { spawnSync } = require('node:child_process');
const { existsSync, readdirSync, statSync, writeFileSync } = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');

function prepareCheckout() {
  if (isOlder('node_modules/.package-lock.json', ['package-lock.json'])) {
    console.error('Installing the dependencies.');
    npm('ci', '--ignore-scripts', '--no-audit', '--no-fund', '--include=dev');
  }
  const sources = readdirSync(path.join(root, 'src'), { recursive: true }).map((file) => path.join('src', file));
  if (isOlder('dist/.built', sources)) {
    console.error('Building.');
    npm('run', '--silent', 'build');
    writeFileSync(path.join(root, 'dist/.built'), '');
  }
}

/** npm's output goes to standard error, which leaves standard output to lab. */
function npm(...args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, stdio: [0, 2, 2] });
  if (status !== 0) process.exit(status || 1);
}

function isOlder(product, sources) {
  const changed = (file) => (existsSync(path.join(root, file)) ? statSync(path.join(root, file)).mtimeMs : 0);
  const made = changed(product);
  return sources.some((source) => changed(source) > made);
}

module.exports = { prepareCheckout, npm };
