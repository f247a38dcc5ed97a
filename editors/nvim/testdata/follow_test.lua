local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

vim.fn.mkdir('.git')
user.write('mine.lp', vim.env.PLAIN)
user.write('closed.samples', '@encoding mine.lp\n+ aa\n- a')
user.write('wider.lp', '#include "mine.lp".')
user.write('orders.csv', 'Order,Activity\n7,open\n7,close\n8,open\n8,close')

-- An encoding finds a sample that was never opened.
local encoding = user.open('mine.lp')
user.await_text('2 states', user.lenses)

vim.cmd('NfaRename lib/better.lp')
user.await_text('lib/better.lp', function()
  return vim.api.nvim_buf_get_name(encoding)
end)
user.equal(vim.fn.readfile('closed.samples')[1], '@encoding lib/better.lp')
user.equal(vim.fn.readfile('wider.lp'), { '#include "lib/better.lp".' })
local sample = user.open('closed.samples')
user.await_summary(sample, '2 states, minimal')

-- The answer comes later, as it does from a floating window.
vim.ui.input = function(options, answer)
  user.equal(options.default, 'better.lp')
  vim.defer_fn(function()
    answer('next')
  end, 1)
end
vim.cmd('NfaVariant')
user.await_text('next.lp', function()
  return vim.api.nvim_buf_get_name(0)
end)
assert(user.text(sample):find('@encoding next.lp', 1, true), user.text(sample))

vim.cmd.edit('orders.csv')
local log = vim.api.nvim_get_current_buf()
vim.cmd('NfaLearn')
user.await_diagnostics(log, 'needs-case', { 'Order,Activity' })
user.act('cases in "order"')
user.await_text('likeliest', function()
  return vim.b[log].nfa_summary
end)
user.equal(vim.bo.filetype, 'csv')
