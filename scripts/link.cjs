// Makes `lab` a command that runs this checkout. `npm link` would add a lab.ps1, which PowerShell prefers to lab.cmd
// and by default refuses to run. Under sudo, npm 10 would also build again and leave dist/ to root.
const { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { name: packageName } = require('../package.json');
const { npm } = require('./checkout.cjs');

const isWindows = process.platform === 'win32';
const start = pathToFileURL(path.join(__dirname, '../lab.cjs'));

// cmd reads a batch file in the local code page, so the checkout's path stays out of that one.
const LAUNCHERS = {
  lab: `#!/usr/bin/env node\n// Starts ${packageName}.\nimport(${JSON.stringify(start)});\n`,
  ...(isWindows && { 'lab.cmd': `@rem Starts ${packageName}.\r\n@node "%~dp0lab" %*\r\n` }),
};

function link() {
  const folder = npmCommandFolder();
  const files = [...Object.keys(LAUNCHERS), 'lab.ps1'].map((name) => path.join(folder, name));
  try {
    const foreign = files.find(belongsToAnotherProgram);
    if (foreign) throw new Error(`${foreign} belongs to another program`);
    mkdirSync(folder, { recursive: true });
    for (const file of files) rmSync(file, { force: true });
    for (const [name, text] of Object.entries(LAUNCHERS)) writeFileSync(path.join(folder, name), text, { mode: 0o755 });
  } catch (error) {
    console.error(`Cannot create the \`lab\` command: ${error.message}.`);
    if (error.code === 'EACCES' && !isWindows) console.error('  Run `sudo node lab.cjs link`.');
    console.error('  Without it, type `node lab.cjs` instead of `lab`.');
    process.exit(3);
  }
  console.log(`The \`lab\` command is now in ${folder}.${isLinked() ? '' : ' Add that folder to your PATH.'}`);
}

/** Node's installers put this folder on the PATH. */
function npmCommandFolder() {
  const { stdout, status } = npm('prefix --global', { stdio: ['ignore', 'pipe', 2], encoding: 'utf8' });
  if (status !== 0) process.exit(3);
  const prefix = stdout.trim().split('\n').at(-1);
  return isWindows ? prefix : path.join(prefix, 'bin');
}

/** Our launchers name the package, and so do those that npm makes. */
function belongsToAnotherProgram(file) {
  const found = lstatSync(file, { throwIfNoEntry: false });
  return found && !(found.isSymbolicLink() ? readlinkSync(file) : readFileSync(file)).includes(packageName);
}

function isLinked() {
  const folders = (process.env.PATH || '').split(path.delimiter).filter(Boolean);
  return folders.some((folder) => existsSync(path.join(folder, isWindows ? 'lab.cmd' : 'lab')));
}

module.exports = { link, isLinked };
