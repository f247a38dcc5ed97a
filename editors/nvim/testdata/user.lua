-- What a user does and sees in Neovim.
local M = {}

vim.o.hidden = true
vim.cmd('filetype plugin on')

-- Waits until probe returns a true value, and returns that. Its second value explains a failure.
function M.await(what, probe)
  local value, seen
  local ok = vim.wait(90000, function()
    value, seen = probe()
    return value and true or false
  end, 10)
  assert(ok, ('waited in vain for %s; saw %s'):format(what, vim.inspect(seen)))
  return value
end

function M.await_text(wanted, read)
  return M.await(wanted, function()
    local text = read() or ''
    return text:find(wanted, 1, true) and text, text
  end)
end

function M.equal(got, wanted)
  assert(vim.deep_equal(got, wanted), ('got %s, wanted %s'):format(vim.inspect(got), vim.inspect(wanted)))
end

function M.write(name, text)
  vim.fn.mkdir(vim.fs.dirname(name), 'p')
  vim.fn.writefile(vim.split(text, '\n', { trimempty = true }), name)
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), '\n')
end

function M.open(name)
  vim.cmd.edit(name)
  M.await('the server', function()
    return require('nfa').client(vim.api.nvim_get_current_buf())
  end)
  return vim.api.nvim_get_current_buf()
end

function M.keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

function M.go(text)
  assert(vim.fn.search('\\V' .. text, 'cwe') > 0, text .. ' is not there')
  vim.api.nvim_exec_autocmds('CursorMoved', {}) -- A script never reaches the main loop, which would send it.
end

function M.await_summary(buffer, summary)
  M.await(summary, function()
    return vim.b[buffer].nfa_summary == summary, vim.b[buffer].nfa_summary
  end)
end

-- Presses K, and returns the text of the floating window.
function M.hover()
  M.keys('K')
  local window = M.await('a hover', function()
    return vim.b.lsp_floating_preview
  end)
  local text = M.text(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  vim.b.lsp_floating_preview = nil
  return text
end

function M.lenses()
  local titles = {}
  for _, item in ipairs(vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0)) do
    table.insert(titles, (item.lens or item).command.title)
  end
  return '|' .. table.concat(titles, '|') .. '|'
end

-- Waits until the diagnostics with a code are on exactly these lines.
function M.await_diagnostics(buffer, code, lines)
  M.await(code .. ' on ' .. vim.inspect(lines), function()
    local found = {}
    for _, diagnostic in ipairs(vim.diagnostic.get(buffer)) do
      if diagnostic.code == code then
        table.insert(found, vim.api.nvim_buf_get_lines(buffer, diagnostic.lnum, diagnostic.lnum + 1, false)[1])
      end
    end
    return vim.deep_equal(found, lines), vim.diagnostic.get(buffer)
  end)
end

function M.act(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:lower():find(title, 1, true) ~= nil
    end,
  })
end

return M
