function unused() {
  throw new Error('js-yaml is not bundled.');
}
module.exports = { safeLoad: unused, safeDump: unused };
