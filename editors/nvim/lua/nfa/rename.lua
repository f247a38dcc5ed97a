-- Renames a file, with each @encoding and #include that names it. Neovim itself tells no server of a renaming.
local M = {}

---Applies the edits, and saves each file unless the user had unsaved changes in it.
---@param edit lsp.WorkspaceEdit
---@param client vim.lsp.Client
local function apply(edit, client)
  for uri, edits in pairs(edit.changes or {}) do
    local buffer = vim.uri_to_bufnr(uri)
    local was_saved = not vim.bo[buffer].modified
    vim.lsp.util.apply_text_edits(edits, buffer, client.offset_encoding)
    if was_saved then
      vim.api.nvim_buf_call(buffer, vim.cmd.update)
    end
  end
end

---Renames the file of the current buffer.
---@param name string relative to the file's folder
function M.to(name)
  local buffer = vim.api.nvim_get_current_buf()
  local client, old = require('nfa').client(buffer), vim.api.nvim_buf_get_name(buffer)
  local new = vim.fs.normalize(name)
  if vim.fn.isabsolutepath(new) == 0 then
    new = vim.fs.normalize(vim.fs.joinpath(vim.fs.dirname(old), new))
  end
  if not client or not vim.uv.fs_stat(old) then
    vim.notify('Only a sample or a program that has been saved can be renamed.', vim.log.levels.ERROR)
    return
  elseif vim.uv.fs_stat(new) or vim.fn.bufloaded(new) == 1 then
    vim.notify(new .. ' exists already. Choose another name.', vim.log.levels.ERROR)
    return
  end
  local files = { { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_fname(new) } }
  client:request('workspace/willRenameFiles', { files = files }, function(err, edit)
    if err then
      vim.notify(err.message, vim.log.levels.ERROR)
      return
    end
    apply(edit or {}, client)
    vim.lsp.util.rename(old, new)
  end, buffer)
end

return M
