require('../bin/node-version.cjs');
const { isLinked, link } = require('./link.cjs');

require('./checkout.cjs').prepareCheckout();

if (process.argv[2] === 'link') {
  link();
} else {
  const isNpmStart = require.main === module;
  // npm runs scripts in the checkout, but paths are relative to the user's folder.
  if (isNpmStart) process.chdir(process.env.INIT_CWD || '.');
  // lab's advice names the plain command.
  process.on('exit', () => {
    if (!process.stderr.isTTY || isLinked()) return;
    const typed = isNpmStart ? 'npm start --' : 'node lab.cjs';
    console.error(`\nType \`${typed}\` instead of \`lab\`. To get the \`lab\` command, run \`${typed} link\` once.`);
  });
  require('../bin/start.cjs');
}
