-- Keeps code lenses current. They change as a run goes on, with no edit, and
-- neither Neovim 0.11 nor 0.12 follows that by itself.
local M = {}

---For Neovim 0.11, whose own refresh ignores a call while one is under way.
---@param client vim.lsp.Client
---@param buffer integer
local function fetch(client, buffer)
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  client:request('textDocument/codeLens', params, vim.lsp.codelens.on_codelens, buffer) ---@diagnostic disable-line: deprecated, undefined-field
end

---@param client vim.lsp.Client
---@param buffer integer
function M.enable(client, buffer)
  if vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  else
    fetch(client, buffer)
  end
end

---@param context lsp.HandlerContext
function M.refresh(context)
  local client = assert(vim.lsp.get_client_by_id(context.client_id), 'the client is gone')
  for buffer in pairs(client.attached_buffers) do
    -- After an edit, Neovim 0.12.2 mistakes its expired timer for a pending request, and ignores refreshes.
    local provider = vim.tbl_get(package.loaded, 'vim.lsp._capability', 'all', 'codelens', 'active', buffer)
    if provider and provider.reset_timer then
      provider:reset_timer()
    elseif not vim.lsp.codelens.enable then
      fetch(client, buffer)
    end
  end
  local default = vim.lsp.handlers['workspace/codeLens/refresh']
  if default then
    default(nil, nil, context)
  end
end

return M
