-- Installs the plugin from the repository at $URL, on a machine that has no nfa-lsp.
assert(vim.fn.executable('nfa-lsp') == 0, 'nfa-lsp is on PATH')
if vim.pack then
  vim.pack.add({ { src = vim.env.URL, name = 'nfa-lsp' } }, { confirm = false, load = true })
else
  vim.fn.system({ 'git', 'clone', vim.env.URL, vim.fn.stdpath('data') .. '/site/pack/plugins/opt/nfa-lsp' })
  vim.opt.packpath:append(vim.fn.stdpath('data') .. '/site')
  vim.cmd.packadd('nfa-lsp')
end
local user = dofile(vim.api.nvim_get_runtime_file('testdata/user.lua', false)[1])

user.write('a.samples', '@encoding plain\n+ aa\n- a')
vim.cmd.edit('a.samples')
local is_built = vim.wait(600000, function()
  return require('nfa').client() ~= nil
end, 100)
assert(is_built, 'the server did not start')
user.await_summary(vim.api.nvim_get_current_buf(), '2 states, minimal')
user.equal(vim.bo.commentstring, '# %s')
vim.cmd('help :NfaShow')
