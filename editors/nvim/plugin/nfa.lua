if vim.g.loaded_nfa then
  return
end
vim.g.loaded_nfa = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('nfa-lsp needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

-- How many lines of an .asp file are searched for its first character.
local detection_lines = 20

-- Active Server Pages end in .asp too. They start with markup, as no clingo program can.
---@param path string
---@param buffer? integer
local function detect_asp(path, buffer)
  if buffer and buffer > 0 and table.concat(vim.api.nvim_buf_get_lines(buffer, 0, detection_lines, false)):find('^%s*<') then
    return require('vim.filetype.detect').asp(path, buffer)
  end
  return 'clingo'
end

vim.filetype.add({ extension = { samples = 'samples', lp = 'clingo', asp = detect_asp } })
require('nfa.server').enable()

vim.api.nvim_create_user_command('NfaShow', function()
  require('nfa.show').open()
end, { desc = 'Show the automaton in a split that follows the cursor' })

vim.api.nvim_create_user_command('NfaLearn', function()
  require('nfa').learn()
end, { desc = 'Learn from any file of words, or learn the sample again' })

vim.api.nvim_create_user_command('NfaRename', function(call)
  require('nfa.rename').to(call.args)
end, { desc = 'Rename this file, and each @encoding and #include that names it', nargs = 1 })

for name, desc in pairs({
  Why = 'Mark words that need this many states',
  Enough = 'Look for another automaton of this size with a different language',
  Settle = 'Tell whether all automata of this size agree on the ? words',
  Variant = 'Copy the encoding, and point the sample at the copy',
  Verify = 'Check the encoding against the default one',
  Compare = 'Compare encodings',
  Profile = 'Count the ground instances of each rule',
  InstallClingo = 'Install clingo with a package manager',
  SolveWith = 'Pick the files to run this program with',
  StopSolving = 'Stop the search for answer sets, and the runs at each save',
  ShowAnswers = 'Show the answer sets in a split',
}) do
  vim.api.nvim_create_user_command('Nfa' .. name, function()
    require('nfa').execute('nfa.' .. name:sub(1, 1):lower() .. name:sub(2))
  end, { desc = desc })
end

vim.api.nvim_create_user_command('NfaSolve', function(call)
  local uris = vim.tbl_map(function(name)
    return vim.uri_from_fname(vim.fs.normalize(vim.fn.fnamemodify(name, ':p')))
  end, call.fargs)
  require('nfa').execute('nfa.solve', #uris > 0 and uris or nil)
end, { desc = 'Run this program, now and at each save', nargs = '*', complete = 'file' })

for name, label in pairs({ Accept = 'positive', Reject = 'negative' }) do
  vim.api.nvim_create_user_command('Nfa' .. name, function()
    require('nfa.reply').label(label == 'positive')
  end, { desc = 'Label the proposed word as ' .. label .. ', save, and ask for the next' })
end

vim.api.nvim_create_user_command('NfaCancel', function()
  require('nfa').cancel()
end, { desc = 'Stop learning and all other work' })

vim.api.nvim_create_user_command('NfaExport', function(call)
  require('nfa').execute('nfa.export', call.fargs[1])
end, {
  desc = 'Write the automaton to a file',
  nargs = '?',
  ---@param typed string
  complete = function(typed)
    return vim.tbl_filter(function(format)
      return vim.startswith(format, typed)
    end, { 'json', 'dot', 'svg', 'png', 'mermaid', 'regex', 'jflap', 'mata', 'att', 'syms' })
  end,
})

-- This is not the config's on_attach, since a user's own on_attach would replace that.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('nfa', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'nfa_lsp' then
      require('nfa').on_attach(client, event.buf)
    end
  end,
})
