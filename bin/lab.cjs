#!/usr/bin/env node
require('./node-version.cjs');
// A file of its own, because an old Node cannot even parse `import()`.
require('./start.cjs');
