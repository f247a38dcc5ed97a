local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

local function shown()
  return user.text(vim.fn.bufnr('nfa://automaton'))
end

local function marked()
  local buffer, texts = vim.fn.bufnr('nfa://automaton'), {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
    if mark[4].hl_group == 'NfaPath' then
      table.insert(texts, vim.api.nvim_buf_get_text(buffer, mark[2], mark[3], mark[2], mark[4].end_col, {})[1])
    end
  end
  return table.concat(texts, '|')
end

vim.cmd('NfaShow')
user.await_text('No result', shown)

user.write('one/.git/HEAD', '')
user.write('one/door.samples', '@symbols words\n+\n+ open close\n- open\n- close\n- open open')
user.open('one/door.samples')
user.await_text('door.samples\n2 states, minimal\n\n→* q0  open ×1 → q1\n   q1  close ×1 → q0\n', shown)
user.go('+ open close')
user.await_text('accepted: q0 ─open→ q1 ─close→ q0', shown)
user.equal(marked(), 'q0|open|→ q1|q1|close|→ q0')
user.go('- open open')
user.await_text('rejected: q0 ─open→ q1 ─open→ ✗', shown)
user.equal(marked(), 'q0|open|→ q1|q1')

user.keys('Go- open close open close<Esc>')
user.await_text('(out of date)', shown)
vim.cmd('NfaLearn')
user.await_text('3 states, minimal\n', shown)
user.keys('Go+ open<Esc>')
vim.cmd.write()
user.await_text('the sample has an error\nline 4: ', shown)
user.await_text('from before the error.\n\n→* q0', shown)

-- A digit takes the transition of its class.
user.write('one/digits.samples', '@class [0-9]\n+ 1a\n+ 2a\n- 1\n- a\n? 7a')
user.open('one/digits.samples')
user.go('? 7a')
user.await_text('accepted: q0 ─7→', shown)
user.await_text('[0-9] ×2', shown)
assert(marked():find('[0-9]', 1, true), marked())

-- The answers to questions are in the split, and a proposed word gets its label there.
user.write('one/loose.samples', '+ a\n-')
local loose = user.open('one/loose.samples')
vim.cmd('NfaWhy')
user.await_text('line 1: + a\n  line 2: - ε', shown)
vim.cmd('NfaEnough')
user.await_text('Is aa a good word?', shown)
user.keys('<C-w>lr<C-w>h')
user.await_text('Is aaa a good word?', shown)
user.equal(vim.fn.readfile('one/loose.samples'), { '+ a', '-', '- aa' })
vim.cmd('NfaAccept')
user.await_text('sample is enough', function()
  return shown():gsub('Is the sample', '')
end)
user.equal(user.text(loose), '+ a\n-\n- aa\n+ aaa')

-- An encoding in another repository is served by the same server, and shows its sample.
user.write('two/.git/HEAD', '')
user.write('two/mine.lp', vim.env.PLAIN)
user.write('one/a.samples', '@encoding ../two/mine.lp\n+ a\n- b')
user.open('one/a.samples')
user.open('one/door.samples')
user.await_text('door.samples\n', shown)
user.open('two/mine.lp')
user.await_text('a.samples\n1 state, minimal', shown)
user.equal(#vim.lsp.get_clients(), 1)
user.equal(#vim.lsp.get_clients()[1].workspace_folders, 2)

vim.cmd('NfaShow')
user.equal(#vim.api.nvim_list_wins(), 2)
user.keys('<C-w>lq')
user.equal(#vim.api.nvim_list_wins(), 1)
vim.cmd('NfaShow')
user.await_text('a.samples\n1 state, minimal', shown)
