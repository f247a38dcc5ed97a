-- The split with a program's answer sets. The server groups, filters and compares them as the user selects.
local api = vim.api
local nfa = require('nfa')
local split = require('nfa.split')

local M = {}

---The params of nfa/answers, besides the URI.
---@class nfa.AnswersQuery
---@field answer integer 0 for the first or the best
---@field against integer an answer's number, or one of the two constants below
---@field filter string
---@field changesOnly boolean
---@field expanded table<string, integer>

local against_last_run, against_nothing = 0, -1

---@return nfa.AnswersQuery
local function first_query()
  return { answer = 0, against = against_last_run, filter = '', changesOnly = false, expanded = vim.empty_dict() }
end

local view ---@type integer? the split's buffer
local shown ---@type nfa.Answers?
local targets = {} ---@type table<integer, nfa.Target>
local query = first_query()
local wanted ---@type string? the URI of a file whose program is to be shown next, if it has been run
local waiting = false -- A request is under way. There is only one at a time.
local outdated = false -- Something has changed since that request was sent, so another must follow.

---Asks the server for the answers, and draws them.
local function update()
  local client, uri = nfa.client(), wanted or shown and shown.uri
  outdated = waiting
  if waiting or not (view and client and uri) then
    return
  end
  local was_wanted, asked = wanted ~= nil, query
  wanted = nil
  waiting = client:request('nfa/answers', vim.tbl_extend('error', query, { uri = uri }), function(_, report)
    waiting = false
    if report and shown and report.title ~= shown.title then
      -- What was selected in one program means nothing in another.
      shown, query, outdated = report, first_query(), true
    elseif not report and was_wanted and shown then
      -- The wanted file has not been run, so the split stays with its program.
      outdated = true
    elseif view then
      local lines
      shown = report
      lines, targets = require('nfa.answers_render').lines(report, asked)
      split.draw(view, lines)
    end
    if outdated then
      update()
    end
  end)
end

---@param change table some fields of the query
local function choose(change)
  query = vim.tbl_extend('force', query, change)
  update()
end

---Goes to the first of some places in the window beside the split. Several also fill the quickfix list.
---@param locations lsp.Location[]
---@param title string
local function jump(locations, title)
  local encoding = assert(nfa.client(), 'the server is gone').offset_encoding
  vim.cmd.wincmd('p')
  if api.nvim_get_current_buf() == view then
    vim.cmd('leftabove vsplit')
  end
  vim.lsp.util.show_document(locations[1], encoding, { focus = true, reuse_win = true })
  if #locations > 1 then
    vim.fn.setqflist({}, ' ', { title = title, items = vim.lsp.util.locations_to_items(locations, encoding) })
    vim.notify(('%d rules may derive %s. The quickfix list has them.'):format(#locations, title))
  end
end

---@param report nfa.Answers
local function open_target(report)
  local target, client = targets[vim.fn.line('.')] or {}, nfa.client()
  if target.more then
    query.expanded[target.more] = (query.expanded[target.more] or 0) + 1
    update()
  elseif target.location then
    jump({ target.location }, '')
  elseif target.atom and client then
    client:request('nfa/derivations', { uri = report.uri, atom = target.atom }, function(err, locations)
      if err or #locations == 0 then
        vim.notify(err and err.message or ('No rule derives %s.'):format(target.atom))
      else
        jump(locations, target.atom)
      end
    end)
  end
end

---@param direction 1|-1
---@return fun(report: nfa.Answers)
local function step(direction)
  return function(report)
    if report.answer > 0 then
      local number = (query.answer > 0 and query.answer or report.answer) + direction * vim.v.count1
      local first, last = report.answers[1].number, report.answers[#report.answers].number
      choose({ answer = math.min(math.max(number, first), last) })
    end
  end
end

local function filter()
  vim.ui.input({ prompt = 'Filter atoms: ', default = query.filter }, function(text)
    choose({ filter = text })
  end)
end

---@param report nfa.Answers
local function compare(report)
  local numbers = { against_last_run, against_nothing }
  for _, answer in ipairs(report.answers) do
    table.insert(numbers, answer.number)
  end
  local names = { [against_last_run] = 'the last run', [against_nothing] = 'nothing' }
  vim.ui.select(numbers, {
    prompt = 'Compare with',
    format_item = function(number)
      return names[number] or ('answer ' .. number)
    end,
  }, function(number)
    choose({ against = number })
  end)
end

local function toggle_changes()
  choose({ changesOnly = not query.changesOnly })
end

local function find_more()
  nfa.execute('nfa.solveMore')
end

---@type table<string, {[1]: fun(report: nfa.Answers), [2]: string}>
local mappings = {
  ['<CR>'] = { open_target, 'Go to the rules that derive the atom, or list more atoms' },
  [']a'] = { step(1), 'Show the next answer' },
  ['[a'] = { step(-1), 'Show the previous answer' },
  f = { filter, 'Filter the atoms' },
  d = { compare, 'Choose what to compare with' },
  c = { toggle_changes, 'Show only the changes, or all atoms' },
  m = { find_more, 'Find more answer sets' },
}

local function create()
  local buffer, group = split.create('answers', function()
    view, shown, query = nil, nil, first_query()
  end)
  for key, mapping in pairs(mappings) do
    vim.keymap.set('n', key, function()
      if shown then
        mapping[1](shown)
      end
    end, { buffer = buffer, desc = mapping[2], nowait = true })
  end
  api.nvim_create_autocmd({ 'BufEnter', 'TextChanged', 'InsertLeave' }, {
    group = group,
    callback = function(event)
      if vim.bo[event.buf].filetype == 'clingo' then
        wanted = vim.uri_from_bufnr(event.buf)
        vim.schedule(update)
      end
    end,
  })
  return buffer
end

---The URI of the program that a buffer shows, if it is this split.
---@param buffer integer
---@return string?
function M.program_in(buffer)
  return buffer == view and shown and shown.uri or nil
end

---Handles nfa/answersChanged.
---@param change {uri: string, reveal: boolean}
function M.on_change(change)
  if change.reveal then
    view = view or create()
    wanted = change.uri
    split.open(view)
  end
  update()
end

return M
