-- The whole loop: hover, add a word, make and fix a conflict, then edit the encoding.
local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

user.write('mine.lp', vim.env.PLAIN)
user.write('even.samples', '@encoding mine.lp\n+\n+ żż\n- ż\n- żżż')
local sample = user.open('even.samples')
user.equal({ vim.bo.filetype, vim.bo.commentstring }, { 'samples', '# %s' })
user.await_summary(sample, '2 states, minimal')
user.go('+ żż')
local hover = user.hover()
for _, part in ipairs({ 'accepted', '2 states, minimal', 'q1' }) do
  assert(hover:find(part, 1, true), hover)
end
assert(not hover:find('base64') and not hover:find('<!--', 1, true), hover)

user.keys('Go- żżżż<Esc>')
user.await_text('(out of date)', user.lenses)
vim.cmd.write()
user.await_text('|3 states, minimal|', user.lenses)
user.await('the facts', function()
  return vim.uv.fs_stat('.nfa/even/facts.lp')
end)

user.keys('Go- żż<Esc>')
user.await_diagnostics(sample, 'conflict', { '+ żż', '- żż' })
user.act('positive')
user.await_diagnostics(sample, 'conflict', {})
user.equal(user.text(), '@encoding mine.lp\n+\n+ żż\n- ż\n- żżż\n- żżżż')
vim.cmd.write()

local encoding = user.open('mine.lp')
user.equal({ vim.bo.filetype, vim.bo.commentstring }, { 'clingo', '% %s' })
user.keys('Go:- k < 4.<Esc>')
vim.cmd.write()
user.await_summary(sample, '4 states, the fewest for mine.lp; 3 suffice')
user.go('{ delta')
assert(user.hover():find('4 states, the fewest for mine.lp', 1, true))

user.keys('Gcc:- final(I).<Esc>')
vim.cmd.write()
user.await_summary(sample, 'no automaton')
user.await_diagnostics(encoding, 'blame', { ':- final(I).' })

-- A change from outside counts even while its buffer is hidden and not reloaded.
vim.cmd.buffer(sample)
user.write('mine.lp', vim.env.PLAIN)
user.await_summary(sample, '3 states, minimal')
