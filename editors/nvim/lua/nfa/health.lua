local M = {}

local doctor_timeout_ms = 20000

---The report of :checkhealth nfa.
function M.check()
  vim.health.start('nfa-lsp')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  local config = vim.lsp.config.nfa_lsp or {}
  local program = type(config.cmd) == 'table' and config.cmd[1] or 'nfa-lsp'
  if vim.fn.executable(program) == 0 then
    vim.health.error(program .. ' was not found', {
      'With Go installed, open a .samples file to have it built.',
      "Or put it on PATH, or set vim.lsp.config('nfa_lsp', { cmd = { '/path/to/nfa-lsp' } }).",
    })
    return
  end

  local doctor = { program, 'doctor' }
  local clingo = vim.tbl_get(config, 'init_options', 'clingo')
  if clingo then
    local line = type(clingo) == 'table' and table.concat(vim.tbl_map(vim.fn.shellescape, clingo), ' ') or clingo
    vim.list_extend(doctor, { '--clingo', line })
  end
  local report = vim.system(doctor, { text = true }):wait(doctor_timeout_ms)
  for line in vim.gsplit((report.stdout or '') .. (report.stderr or ''), '\n', { trimempty = true }) do
    local passed = line:match('^ok%s+(.*)')
    if passed then
      vim.health.ok(passed)
    elseif report.code == 0 then
      vim.health.info(line)
    else
      vim.health.error(line)
    end
  end

  if require('nfa').client() then
    vim.health.ok('the server runs')
  else
    vim.health.info('the server starts when you open a .samples or .lp file')
  end
end

return M
