local user = dofile(vim.env.PLUGIN .. '/testdata/user.lua')

local function shown()
  local buffer = vim.fn.bufnr('nfa://answers')
  return buffer > 0 and user.text(buffer) or ''
end

local function in_split(keys)
  vim.api.nvim_set_current_win(vim.fn.bufwinid('nfa://answers'))
  user.keys(keys)
end

-- Answers the next list with the entry that has a text.
local function pick(text)
  vim.ui.select = function(items, options, on_choice)
    on_choice(vim.iter(items):find(function(item)
      return options.format_item(item):find(text, 1, true)
    end))
  end
  vim.fn.inputlist = function(lines)
    for i, line in ipairs(lines) do
      if i > 1 and line:find(text, 1, true) then
        return i - 1
      end
    end
    error(vim.inspect(lines))
  end
end

local function filter(text)
  vim.ui.input = function(_, on_confirm)
    on_confirm(text)
  end
  in_split('f')
end

user.write('.git/HEAD', '')
user.write('seats.lp', '1 { sits(P,T) : table(T) } 1 :- guest(P).\n:- foes(P,Q), sits(P,T), sits(Q,T).\n:- sits(1,b).\n#show sits/2.')
user.write('calm.asp', 'guest(1..3). table(a;b).\nfoes(1,2).')
user.write('feud.lp', 'guest(1..4). table(a;b).\nfoes(1,2).\nfoes(2,3).\nfoes(1,3).\nfoes(3,4).')
user.write('page.asp', '<%@ Language="VBScript" %>')
local page = vim.fn.bufadd('page.asp')
vim.fn.bufload(page)
user.equal(vim.filetype.match({ buf = page }), 'aspvbs')

local encoding = user.open('seats.lp')
local editing = vim.api.nvim_get_current_win()
user.await_text('|Run|Run with…|', user.lenses)
user.equal(shown(), '')
pick('calm.asp')
vim.cmd('NfaSolve')
user.await_text('seats.lp with calm.asp\n2 answer sets\nanswer 1 of 2: 3 atoms\n', shown)
user.await_text('sits/2 3\n  sits(1,a)\n  sits(2,b)\n  sits(3,', shown)
user.await_text('|with calm.asp: 2 answer sets|Stop|', user.lenses)
user.go('1 { sits')
user.await_text('sits(2,b)', user.hover)

in_split(']a')
user.await_text('answer 2 of 2', shown)
pick('answer 1')
in_split('dc')
user.await_text('3 atoms, +1 -1 since answer 1 (changes only)', shown)
user.equal(shown():find('sits(1,a)', 1, true), nil)
pick('the last run')
in_split('dc')
user.await_text('  sits(1,a)', shown)
user.go('sits(1,a)')
user.keys('<CR>')
user.await('the rule', function()
  return vim.api.nvim_get_current_win() == editing and vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 1, 4 })
end)

-- A save of the instance runs the program again.
local instance = user.open('calm.asp')
user.keys('Gofoes(2,3).<Esc>')
vim.cmd.write()
user.await_text('1 answer set\n', shown)
user.await_text('since the last run', shown)

-- A rename reaches the encoding and both instances.
user.go('foes')
vim.lsp.buf.rename('rivals')
user.await_text(':- rivals(P,Q)', function()
  return user.text(encoding)
end)
user.equal(user.text(instance):find('foes'), nil)
vim.cmd.wall()
user.equal(vim.fn.readfile('feud.lp')[2], 'rivals(1,2).')

user.open('seats.lp')
vim.cmd('NfaSolve feud.lp')
user.await_text('  :- rivals(1,3), sits(1,a), sits(3,a).', shown)
user.await_diagnostics(encoding, 'unsatisfiable', { ':- rivals(P,Q), sits(P,T), sits(Q,T).' })
user.await_diagnostics(user.open('feud.lp'), 'unsatisfiable', { 'rivals(1,2).', 'rivals(2,3).', 'rivals(1,3).' })

user.write('large/cells.lp', 'cell(1..400,1..250). { on(1..3) }. :- not on(2). #minimize { X : on(X) }.')
user.open('large/cells.lp')
vim.cmd('NfaSolve')
user.await_text('cost 2, optimal', shown)
user.await_text('cell/2 100000\n', shown)
vim.api.nvim_set_current_win(vim.fn.bufwinid('nfa://answers'))
user.go('… 99900 more')
user.keys('<CR>')
user.await_text('… 98900 more', shown)
filter('(400,25')
user.await_text('cell/2 2\n  cell(400,25)\n  cell(400,250)', shown)
