// Tests that boot clusters end in .cluster.js, and have a configuration of their own.
export default { files: ['test/**/*.test.js'], workerThreads: false, timeout: '5m' };
