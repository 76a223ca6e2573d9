require('../bin/node-version.cjs');
require('./checkout.cjs').prepareCheckout();

// npm runs scripts in the checkout, but paths are meant from where the user stands.
process.chdir(process.env.INIT_CWD || '.');
require('../bin/start.cjs');
