require('../bin/node-version.cjs');
const { npmOrExit, prepareCheckout } = require('./checkout.cjs');

prepareCheckout();
const isFull = process.argv[2] === 'full';
const run = (command) => npmOrExit(`exec --no -- ${command}`);

if (!isFull) npmOrExit('run --silent lint');
npmOrExit('exec --call "node test/helpers/set-up.js"');
if (!isFull) run('ava');
run(`ava --config test/clusters.config.js "test/${isFull ? 'full' : 'live'}/*.cluster.js"`);
