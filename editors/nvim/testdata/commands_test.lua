local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

local messages = ''
vim.notify = function(message)
  messages = messages .. message .. '\n'
end
local function said()
  return messages
end

vim.cmd('NfaLearn')
user.await_text('not attached', said)
user.equal(table.concat(vim.fn.getcompletion('NfaExport ', 'cmdline'), ' '), vim.env.FORMATS)

-- Thirty pigeons keep clingo busy until it is stopped.
user.write('slow.lp', vim.env.PLAIN .. '1 { in(P,1..29) } 1 :- P = 1..30.\n:- in(P,H), in(Q,H), P < Q.')
user.write('slow.samples', '@encoding slow.lp\n+ a\n- b')
local slow = user.open('slow.samples')
user.await_text('learning: trying 1 state', user.lenses)
vim.cmd('NfaCancel')
user.await_summary(slow, 'no automaton found')

vim.cmd('help :NfaShow')
user.equal(vim.fs.basename(vim.api.nvim_buf_get_name(0)), 'nfa.txt')
for name in pairs(vim.api.nvim_get_commands({})) do
  assert(not vim.startswith(name, 'Nfa') or vim.fn.getcompletion(':' .. name, 'help')[1] == ':' .. name, name .. ' has no help')
end
