-- Sends commands to the server, and handles its results.
local M = {}

---@class nfa.Transition
---@field from integer
---@field symbol string
---@field to integer

---The params of nfa/result.
---@class nfa.Result
---@field uri string
---@field status 'minimal'|'consistent'|'none'|'unknown'|'wrong'
---@field summary string
---@field message? string
---@field note? string
---@field version integer
---@field blocked boolean errors prevent a run
---@field running boolean
---@field stale boolean
---@field states integer 0 while there is no automaton
---@field final integer[]
---@field transitions nfa.Transition[]
---@field uses? integer[] how often each transition is used
---@field dot string

---@param buffer? integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = 'nfa_lsp', bufnr = buffer })[1]
end

---@param command string
---@param arguments (string|string[]|boolean)[]
---@param buffer? integer the one that the server must be attached to
---@param on_success? fun()
function M.send(command, arguments, buffer, on_success)
  local client = M.client(buffer)
  if not client then
    vim.notify('nfa-lsp is not attached to this buffer. Run :checkhealth nfa to see why.', vim.log.levels.ERROR)
    return
  end
  client:request('workspace/executeCommand', { command = command, arguments = arguments }, function(err)
    if err and err.code ~= vim.lsp.protocol.ErrorCodes.RequestCancelled then
      vim.notify(err.message, vim.log.levels.ERROR)
    elseif not err and on_success then
      on_success()
    end
  end, buffer)
end

---Runs a command of the server on the current buffer or, in a split, on the file that it shows.
---@param command string
---@param argument? string|string[]
function M.execute(command, argument)
  local buffer = vim.b.nfa_source or vim.api.nvim_get_current_buf()
  local program = require('nfa.answers').program_in(buffer)
  if program then
    M.send(command, { program, argument })
  else
    M.send(command, { vim.uri_from_bufnr(buffer), argument }, buffer)
  end
end

---Learns the current buffer again. A table or a log that the server does not see yet is attached instead, which learns it.
function M.learn()
  local buffer = vim.api.nvim_get_current_buf()
  if M.client(buffer) or vim.bo[buffer].buftype ~= '' or vim.api.nvim_buf_get_name(buffer) == '' then
    M.execute('nfa.learn')
  else
    require('nfa.server').attach(buffer)
  end
end

---Answers nfa/input. A handler runs in a coroutine, so it can wait for the user.
---@param input { prompt: string, value: string }
---@return string
function M.input(input)
  local thread, answer = coroutine.running(), nil
  vim.ui.input({ prompt = input.prompt .. ': ', default = input.value }, function(text)
    answer = text or ''
    if coroutine.status(thread) == 'suspended' then
      coroutine.resume(thread)
    end
  end)
  if not answer then
    coroutine.yield()
  end
  return answer or ''
end

---Stops all runs and other work.
function M.cancel()
  M.send('nfa.cancel', {})
end

---Tells the server of the buffer's project, since one server serves all of them.
---@param client vim.lsp.Client
---@param buffer integer
local function add_folder(client, buffer)
  local root = vim.fs.root(buffer, vim.lsp.config.nfa_lsp.root_markers or {})
  local known = vim.iter(client.workspace_folders or {}):any(function(folder)
    return folder.name == root
  end)
  if root and not known then
    local folder = { uri = vim.uri_from_fname(root), name = root }
    client.workspace_folders = vim.list_extend(client.workspace_folders or {}, { folder })
    client:notify('workspace/didChangeWorkspaceFolders', { event = { added = { folder }, removed = {} } })
  end
end

---@param client vim.lsp.Client
---@param buffer integer
function M.on_attach(client, buffer)
  add_folder(client, buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  require('nfa.lenses').enable(client, buffer)
end

---@param result nfa.Result
function M.on_result(result)
  -- The buffer may have been wiped out since, and uri_to_bufnr would make it anew.
  if vim.fn.bufexists(vim.uri_to_fname(result.uri)) == 1 then
    vim.b[vim.uri_to_bufnr(result.uri)].nfa_summary = result.summary
  end
  vim.api.nvim_exec_autocmds('User', { pattern = 'NfaResult', data = result, modeline = false })
  vim.cmd.redrawstatus({ bang = true })
end

return M
