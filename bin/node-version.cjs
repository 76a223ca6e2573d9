// Plain old JavaScript, so that even a very old Node gets as far as the message.
const needed = require('../package.json').engines.node.replace('>=', '');

const [major, minor] = process.versions.node.split('.').map(Number);
const [neededMajor, neededMinor] = needed.split('.').map(Number);

if (major < neededMajor || (major === neededMajor && minor < neededMinor)) {
  console.error(`lab needs Node.js ${needed} or newer, and this is ${process.versions.node}.`);
  console.error('  Get a current one from https://nodejs.org.');
  process.exit(3);
}
