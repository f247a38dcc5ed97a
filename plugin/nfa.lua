-- A plugin manager adds the root of a repository to Neovim's runtime path. The plugin is in editors/nvim.
local root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
local plugin = root .. '/editors/nvim'
vim.opt.runtimepath:append(plugin)
dofile(plugin .. '/plugin/nfa.lua')
