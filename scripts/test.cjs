require('../bin/node-version.cjs');
const { npm, prepareCheckout } = require('./checkout.cjs');

prepareCheckout();
const isFull = process.argv[2] === 'full';
const run = (...command) => npm('exec', '--no', '--', ...command);

if (!isFull) npm('run', '--silent', 'lint');
run(process.execPath, 'test/helpers/set-up.js');
if (!isFull) run('ava');
run('ava', '--config', 'test/clusters.config.js', `test/${isFull ? 'full' : 'live'}/*.cluster.js`);
