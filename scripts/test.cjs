require('../bin/node-version.cjs');
const { npmOrExit, prepareCheckout } = require('./checkout.cjs');

prepareCheckout();
const run = (command) => npmOrExit(`exec --no -- ${command}`);
const setUp = () => npmOrExit('exec --call "node test/helpers/set-up.js"');
const clusters = (folder) => run(`ava --config test/clusters.config.js "test/${folder}/*.cluster.js"`);

const SUITES = {
  unit() {
    run('ava "test/**/*.test.js" "!test/validators/**"');
  },
  ci() {
    npmOrExit('run --silent lint');
    setUp();
    run('ava');
    clusters('live');
  },
  full() {
    setUp();
    clusters('full');
  },
};

SUITES[process.argv[2] ?? 'ci']();
