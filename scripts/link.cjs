// Makes `lab` a command in every terminal. It runs this checkout.
const { existsSync, rmSync } = require('node:fs');
const path = require('node:path');
const { npm } = require('./checkout.cjs');

const isWindows = process.platform === 'win32';

function link() {
  const prefix = npm('prefix --global', { stdio: ['ignore', 'pipe', 2], encoding: 'utf8' }).stdout.trim();
  const folder = isWindows ? prefix : path.join(prefix, 'bin');
  if (npm('link --ignore-scripts --no-audit --no-fund').status !== 0) {
    console.error(`Cannot create the \`lab\` command in ${folder}.`);
    if (!isWindows) console.error('  If that folder belongs to root, run `sudo node lab.cjs link`.');
    console.error('  You can also type `node lab.cjs` in place of `lab`.');
    process.exit(3);
  }
  // PowerShell prefers npm's lab.ps1 to lab.cmd, and then by default refuses to run it.
  rmSync(path.join(folder, 'lab.ps1'), { force: true });
  console.log(isLinked() ? 'The `lab` command is ready.' : `The \`lab\` command is in ${folder}. Add that to PATH.`);
}

function isLinked() {
  const folders = (process.env.PATH || '').split(path.delimiter).filter(Boolean);
  return folders.some((folder) => existsSync(path.join(folder, isWindows ? 'lab.cmd' : 'lab')));
}

module.exports = { link, isLinked };
