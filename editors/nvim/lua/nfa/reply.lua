-- The server's last answer to a question about a result. The split of :NfaShow shows it.
local M = {}

---The params of nfa/reply.
---@class nfa.Reply
---@field uri string
---@field version integer
---@field question string
---@field message string
---@field words { text: string, note?: string, range: lsp.Range }[]
---@field proposal? { text: string, word: string[] }

local last ---@type nfa.Reply?
local shown ---@type nfa.Reply? the last, unless the split has gone on to another result

---@param reply nfa.Reply
function M.on_reply(reply)
  last = reply
  require('nfa.show').open()
end

---Returns the answer to show, for as long as it is about this result.
---@param result nfa.Result?
---@return nfa.Reply?
function M.about(result)
  local holds = last and result and last.uri == result.uri and last.version == result.version and not result.stale
  shown = holds and last or nil
  return shown
end

---Labels the proposed word, saves the sample, and asks for the next word.
---@param positive boolean
function M.label(positive)
  if not (shown and shown.proposal) then
    vim.notify('No word is proposed. Run :NfaEnough to look for one.', vim.log.levels.WARN)
    return
  end
  local nfa, uri, word = require('nfa'), shown.uri, shown.proposal.word
  last, shown = nil, nil
  nfa.send('nfa.label', { uri, word, positive }, nil, function()
    local buffer = vim.uri_to_bufnr(uri)
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd('silent update')
    end)
    nfa.send('nfa.enough', { uri })
  end)
end

return M
