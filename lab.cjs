// Runs lab from a clone or an unpacked ZIP: `node lab.cjs up`. Unlike `npm start`, it works in a default PowerShell.
require('./bin/node-version.cjs');
require('./scripts/start.cjs');
