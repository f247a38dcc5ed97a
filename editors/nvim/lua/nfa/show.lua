-- The split of :NfaShow, which follows the sample or encoding that has the cursor.
local api = vim.api
local nfa = require('nfa')
local split = require('nfa.split')

local M = {}

local view ---@type integer? the split's buffer
local followed ---@type integer? the window last visited that has a sample or an encoding
local asked = 0 -- the number of the latest update; earlier ones are not drawn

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
      if view and number == asked then
        split.draw(view, require('nfa.render').lines(result, trace, require('nfa.reply').about(result)))
      end
    end)
  end, buffer)
end

local function create()
  local buffer, group = split.create('automaton', function()
    view = nil
  end)
  vim.keymap.set('n', 'a', '<Cmd>NfaAccept<CR>', { buffer = buffer, desc = 'Label the proposed word as positive', nowait = true })
  vim.keymap.set('n', 'r', '<Cmd>NfaReject<CR>', { buffer = buffer, desc = 'Label the proposed word as negative', nowait = true })
  local changed = vim.schedule_wrap(update)
  api.nvim_create_autocmd({ 'BufEnter', 'CursorMoved', 'CursorMovedI', 'TextChanged', 'LspAttach' }, { group = group, callback = changed })
  api.nvim_create_autocmd('User', { group = group, pattern = 'NfaResult', callback = changed })
  split.draw(buffer, require('nfa.render').lines())
  return buffer
end

---Opens the split, unless this tab page has it. The cursor stays where it is.
function M.open()
  view = view or create()
  split.open(view)
  update()
end

return M
