// One VM at a time: each takes all that two cores have to give.
export default { files: ['test/vm/*.vm.js'], concurrency: 1, serial: true, failFast: true, timeout: '30m' };
