-- Starts the server. Where nfa-lsp is not on PATH, it is first built from the repository that holds the plugin.
local M = {}

local repository = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')
local built = repository .. '/bin/nfa-lsp' .. (vim.fn.has('win32') == 1 and '.exe' or '')

local is_ready = false
local waiting = {} ---@type fun()[] the functions to call when the build ends

---Returns the program to run unless the user names another.
---@return string
function M.default_program()
  local has_source = vim.uv.fs_stat(repository .. '/cmd/nfa-lsp') ~= nil
  return (vim.fn.executable('nfa-lsp') == 0 and has_source) and built or 'nfa-lsp'
end

---@param build vim.SystemCompleted
local function on_built(build)
  local calls = waiting
  waiting, is_ready = {}, build.code == 0
  if not is_ready then
    vim.notify('nfa-lsp could not be built:\n' .. build.stderr, vim.log.levels.ERROR)
    return
  end
  for _, call in ipairs(calls) do
    call()
  end
end

---Calls a function once the program is there. It is built in each session, so that it follows an update of the plugin.
---@param call fun()
local function when_ready(call)
  local cmd = vim.lsp.config.nfa_lsp.cmd
  local has_go = vim.fn.executable('go') == 1
  local uses_own_build = type(cmd) == 'table' and cmd[1] == built
  local must_use_old_build = not has_go and vim.fn.executable(built) == 1
  if is_ready or not uses_own_build or must_use_old_build then
    call()
  elseif not has_go then
    vim.notify_once('nfa-lsp is not on PATH, and building it needs Go. Install either one.', vim.log.levels.ERROR)
  elseif #waiting > 0 then
    table.insert(waiting, call)
  else
    waiting = { call }
    if vim.fn.executable(built) == 0 then
      vim.notify('Building nfa-lsp, which takes a minute the first time')
    end
    local options = { cwd = repository, env = { CGO_ENABLED = '0' }, text = true }
    vim.system({ 'go', 'build', '-o', built, './cmd/nfa-lsp' }, options, vim.schedule_wrap(on_built))
  end
end

---Attaches the server to a buffer of any file type.
---@param buffer integer
function M.attach(buffer)
  when_ready(function()
    if not vim.api.nvim_buf_is_loaded(buffer) then
      return
    end
    local config = assert(vim.lsp.config.nfa_lsp, 'the plugin has no lsp/nfa_lsp.lua')
    local root = { root_dir = vim.fs.root(buffer, config.root_markers or {}) }
    vim.lsp.start(vim.tbl_extend('force', vim.deepcopy(config), root), { bufnr = buffer, reuse_client = config.reuse_client })
  end)
end

---Makes the server start when a sample or a program is opened.
function M.enable()
  if M.default_program() ~= built then
    vim.lsp.enable('nfa_lsp')
    return
  end
  vim.api.nvim_create_autocmd('FileType', {
    group = vim.api.nvim_create_augroup('nfa.server', {}),
    pattern = { 'samples', 'clingo' },
    callback = function(event)
      if vim.bo[event.buf].buftype == '' then
        M.attach(event.buf)
      end
    end,
  })
end

return M
