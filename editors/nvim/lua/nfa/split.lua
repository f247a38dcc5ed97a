-- What the splits of the automaton and of the answer sets share.
local api = vim.api

local M = {}

local namespace = api.nvim_create_namespace('nfa.split')

for name, link in pairs({
  NfaPath = 'Search',
  NfaAccepted = 'DiagnosticOk',
  NfaRejected = 'DiagnosticError',
  NfaStale = 'DiagnosticWarn',
  NfaAdded = 'Added',
  NfaRemoved = 'Removed',
}) do
  api.nvim_set_hl(0, name, { link = link, default = true })
end

---Returns a new buffer for a split, and a group of autocommands that ends with it.
---@param name string
---@param on_close fun()
---@return integer buffer
---@return integer group
function M.create(name, on_close)
  local buffer = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buffer, 'nfa://' .. name)
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].filetype = 'nfa'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer, desc = 'Close the split' })
  local group = api.nvim_create_augroup('nfa.' .. name, {})
  api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = buffer,
    callback = function()
      on_close()
      api.nvim_del_augroup_by_id(group)
    end,
  })
  return buffer, group
end

---Shows a buffer on the right, unless this tab page has it. The cursor stays where it is.
---@param buffer integer
function M.open(buffer)
  if vim.fn.bufwinid(buffer) ~= -1 then
    return
  end
  local window = api.nvim_open_win(buffer, false, { split = 'right', win = -1, width = math.floor(vim.o.columns * 0.4) })
  for option, value in pairs({ number = false, relativenumber = false, signcolumn = 'no', list = false, spell = false, wrap = true, linebreak = true }) do
    api.nvim_set_option_value(option, value, { win = window, scope = 'local' })
  end
end

---@param buffer integer
---@param lines nfa.Line[]
function M.draw(buffer, lines)
  local texts, marks = {}, {}
  for row, line in ipairs(lines) do
    local text = ''
    for _, piece in ipairs(line) do
      if piece[2] then
        table.insert(marks, { row - 1, #text, { end_col = #text + #piece[1], hl_group = piece[2] } })
      end
      text = text .. piece[1]
    end
    -- A file's name may hold a line break, which a buffer's line cannot.
    texts[row] = text:gsub('\n', ' ')
  end
  vim.bo[buffer].modifiable = true
  api.nvim_buf_set_lines(buffer, 0, -1, false, texts)
  vim.bo[buffer].modifiable = false
  api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    api.nvim_buf_set_extmark(buffer, namespace, unpack(mark))
  end
end

return M
