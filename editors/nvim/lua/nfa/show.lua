-- The split of :NfaShow, which follows the sample or encoding that has the cursor.
local api = vim.api
local nfa = require('nfa')

local M = {}

local namespace = api.nvim_create_namespace('nfa.show')
local view ---@type integer? the split's buffer
local followed ---@type integer? the window last visited that has a sample or an encoding
local asked = 0 -- the number of the latest update; earlier ones are not drawn

for name, link in pairs({ NfaPath = 'Search', NfaAccepted = 'DiagnosticOk', NfaRejected = 'DiagnosticError', NfaStale = 'DiagnosticWarn' }) do
  api.nvim_set_hl(0, name, { link = link, default = true })
end

---@param lines nfa.Line[]
local function draw(lines)
  if not view then
    return
  end
  local texts, marks = {}, {}
  for row, line in ipairs(lines) do
    local text = ''
    for _, piece in ipairs(line) do
      if piece[2] then
        table.insert(marks, { row - 1, #text, { end_col = #text + #piece[1], hl_group = piece[2] } })
      end
      text = text .. piece[1]
    end
    texts[row] = text
  end
  vim.bo[view].modifiable = true
  api.nvim_buf_set_lines(view, 0, -1, false, texts)
  vim.bo[view].modifiable = false
  api.nvim_buf_clear_namespace(view, namespace, 0, -1)
  for _, mark in ipairs(marks) do
    api.nvim_buf_set_extmark(view, namespace, unpack(mark))
  end
end

local function update()
  if nfa.client(api.nvim_get_current_buf()) then
    followed = api.nvim_get_current_win()
  end
  local buffer = followed and api.nvim_win_is_valid(followed) and api.nvim_win_get_buf(followed)
  local client = buffer and nfa.client(buffer)
  if not (view and buffer and client) then
    return
  end
  vim.b[view].nfa_source = buffer
  asked = asked + 1
  local number, at = asked, vim.lsp.util.make_position_params(followed, client.offset_encoding)
  local params = { uri = at.textDocument.uri, position = at.position }
  client:request('nfa/currentResult', params, function(_, result)
    client:request('nfa/trace', params, function(_, trace)
      if number == asked then
        draw(require('nfa.render').lines(result, trace))
      end
    end)
  end, buffer)
end

local function create()
  view = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(view, 'nfa://automaton')
  vim.bo[view].bufhidden = 'wipe'
  vim.bo[view].filetype = 'nfa'
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = view, desc = 'Close the automaton' })

  local group = api.nvim_create_augroup('nfa.show', {})
  local changed = vim.schedule_wrap(update)
  api.nvim_create_autocmd({ 'BufEnter', 'CursorMoved', 'CursorMovedI', 'TextChanged', 'LspAttach' }, { group = group, callback = changed })
  api.nvim_create_autocmd('User', { group = group, pattern = 'NfaResult', callback = changed })
  api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = view,
    callback = function()
      view = nil
      api.nvim_del_augroup_by_id(group)
    end,
  })
  draw(require('nfa.render').lines())
  return view
end

---Opens the split, unless this tab page has it. The cursor stays where it is.
function M.open()
  local buffer = view or create()
  if vim.fn.bufwinid(buffer) == -1 then
    local window = api.nvim_open_win(buffer, false, { split = 'right', win = -1, width = math.floor(vim.o.columns * 0.4) })
    for option, value in pairs({ number = false, relativenumber = false, signcolumn = 'no', list = false, spell = false, wrap = true, linebreak = true }) do
      api.nvim_set_option_value(option, value, { win = window, scope = 'local' })
    end
  end
  update()
end

return M
