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
vim.cmd.bwipeout()
vim.fn.delete('slow.lp')
vim.fn.delete('slow.samples')

local function file_name()
  return vim.api.nvim_buf_get_name(0)
end

user.write('door.samples', '@encoding plain\n@symbols words\n+\n+ open close\n- open\n- close\n? open close open close')
local door = user.open('door.samples')
user.await_text('|2 states, minimal|', user.lenses)
user.await_text('accepted', function()
  return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = door }))
end)

vim.cmd('NfaExport mermaid')
user.await_text('door.mmd', file_name)
assert(user.text():find('open', 1, true), user.text())

vim.cmd.buffer(door)
vim.ui.input = function(options, answer)
  answer(options.default)
end
vim.cmd('NfaVariant')
user.await_text('.lp', file_name)
assert(user.text(door):find('@encoding my-', 1, true), user.text(door))
local encoding = user.open(file_name())
user.keys('Go:- delta(I,C,I).<Esc>')
vim.cmd('NfaVerify')
user.await_diagnostics(encoding, 'incomplete', { ':- delta(I,C,I).' })

vim.cmd.buffer(door)
vim.cmd('NfaCompare')
user.await_text('comparison.md', file_name)
assert(user.text():find('door', 1, true), user.text())

vim.cmd('checkhealth nfa')
user.await_text('learned a trial sample', user.text)
assert(not user.text():find('ERROR'), user.text())

vim.cmd('help :NfaShow')
user.equal(vim.fs.basename(vim.api.nvim_buf_get_name(0)), 'nfa.txt')
for name in pairs(vim.api.nvim_get_commands({})) do
  assert(not vim.startswith(name, 'Nfa') or vim.fn.getcompletion(':' .. name, 'help')[1] == ':' .. name, name .. ' has no help')
end
