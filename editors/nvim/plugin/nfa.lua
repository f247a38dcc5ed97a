if vim.g.loaded_nfa then
  return
end
vim.g.loaded_nfa = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('nfa-lsp needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.filetype.add({ extension = { samples = 'samples', lp = 'clingo' } })
vim.lsp.enable('nfa_lsp')

vim.api.nvim_create_user_command('NfaShow', function()
  require('nfa.show').open()
end, { desc = 'Show the automaton in a split that follows the cursor' })

for name, desc in pairs({
  Learn = 'Learn the sample again',
  Why = 'Mark words that need this many states',
  Enough = 'Look for another automaton of this size with a different language',
  Settle = 'Tell whether all automata of this size agree on the ? words',
  Variant = 'Copy a built-in encoding, and point the sample at the copy',
  Verify = 'Check the encoding against the default one',
  Compare = 'Compare encodings',
}) do
  vim.api.nvim_create_user_command('Nfa' .. name, function()
    require('nfa').execute('nfa.' .. name:lower())
  end, { desc = desc })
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
    end, { 'dot', 'svg', 'png', 'mermaid', 'regex', 'jflap', 'mata', 'att', 'syms' })
  end,
})

-- Not on_attach, which a user's own would replace.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('nfa', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'nfa_lsp' then
      require('nfa').on_attach(client, event.buf)
    end
  end,
})
